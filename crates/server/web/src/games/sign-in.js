// A name, for whoever has none yet, and then what they pressed the button for.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { form, problemLine, typedIn } from "../parts.js";
import { continueButton, helloFor, nameField } from "../screens/name.js";
import { signIn } from "../session.js";
import { state, update } from "../store.js";
import { t } from "../words.js";

/** @import { ClientMessage, Hello } from "../../types.js" */

let isBusy = false;

/**
 * A refusal goes to the form's `problemLine`, and a second press meanwhile does nothing.
 * @param {() => Promise<unknown>} action
 * @returns {Promise<boolean>} whether it was done
 */
export async function submit(action) {
  if (isBusy) return false;
  isBusy = true;
  update({ problem: null });
  const problem = await action().then(() => null, problemOf);
  isBusy = false;
  update({ problem });
  return !problem;
}

/**
 * Asks for a seat as `hello`, or else as whoever this is, or else as a guest.
 * @param {ClientMessage} request
 * @param {Hello} [hello]
 */
export function takeSeat(request, hello) {
  return submit(() => (hello || !state.me ? signIn(hello ?? {}, request) : ask(request)));
}

/** Whichever button is pressed, a name that has been typed counts. */
export function typedHello() {
  const typed = typedIn("nickname")?.trim();
  return typed ? helloFor(typed) : undefined;
}

/**
 * @param {string} action the button's label
 * @param {(hello: Hello) => unknown} onName
 */
export function nameForm(action, onName) {
  const resume = continueButton((ticket) => onName({ ticket }));
  return form(
    (value) => onName(helloFor(value("nickname"))),
    { class: "stack", key: "name" },
    resume,
    nameField(resume ? { label: t("join.otherName") } : {}, h("button.primary", action)),
    problemLine(),
  );
}
