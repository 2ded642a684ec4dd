// Asks for a name, and makes a nickname of it.

import { h } from "../dom.js";
import { nicknameFor } from "../nickname.js";
import { field, primary, typedIn } from "../parts.js";
import { savedTickets } from "../storage.js";
import { state, update } from "../store.js";
import { rich, t } from "../words.js";

/** @import { Child, Hello, Props } from "../../types.js" */

const TICKET = /^\d+-.*-/;

/**
 * A nickname that this browser has a ticket for means that player again.
 * @param {string} typed a name or a ticket
 * @returns {Hello}
 */
export function helloFor(typed) {
  if (TICKET.test(typed.trim())) return { ticket: typed.trim() };
  const nickname = nicknameFor(typed);
  const saved = savedTickets().find((it) => it.nickname.toLowerCase() === nickname.toLowerCase());
  return saved ? { ticket: saved.ticket } : { nickname: nickname || typed };
}

/**
 * The input `nickname`, over the nickname that it will become.
 * @param {Props & { label?: string }} [props]
 * @param {Child} [action]
 */
export function nameField({ label = t("join.name"), ...props } = {}, action = null) {
  const typed = typedIn("nickname")?.trim() ?? "";
  const nickname = TICKET.test(typed) ? "" : nicknameFor(typed);
  const preview = nickname && nickname !== typed && rich("join.nickname", { nickname });
  const own = { name: "nickname", autocapitalize: "words", oninput: () => update() };
  return h(
    "div",
    field(label, { ...own, "aria-describedby": "nickname", ...props }, action),
    h("p.hint.preview", { id: "nickname" }, preview),
  );
}

/**
 * Offers whoever last used this browser, who is not taken for granted: phones get lent.
 * @param {(ticket: string) => unknown} onPress
 */
export function continueButton(onPress) {
  const [last] = state.me?.nickname ? [] : savedTickets();
  if (!last) return null;
  const label = rich("join.continueAs", { nickname: last.nickname });
  return primary(label, () => onPress(last.ticket));
}
