// What one who may host asks of the whole server.

import { ask, problemOf } from "../connection/index.js";
import { listen } from "../events.js";
import { NEW_HOST, signIn } from "../session.js";
import { notify, state } from "../store.js";
import { refusalText, t } from "../words.js";
import { switchButton } from "./fields.js";

/** @import { ClientMessage, Place } from "../../types.js" */

listen((message) => {
  if (message.type === "only_classes" && state.place) state.place.only_classes = message.on;
});

/**
 * A new host gets a ticket with their first request.
 * @template {ClientMessage} Request
 * @param {Request} request
 */
export const askAsHost = (request) => (state.me ? ask(request) : signIn(NEW_HOST, request));

/** @param {Place} place */
export function onlyClassesSwitch({ only_classes }) {
  return switchButton(t("setup.onlyClasses"), only_classes, () =>
    askAsHost({ type: "only_classes", on: !only_classes }).catch((error) =>
      notify(refusalText(problemOf(error))),
    ),
  );
}
