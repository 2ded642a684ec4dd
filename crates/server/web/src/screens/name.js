// Asks for a name, and makes a nickname of it.

import { h } from "../dom.js";
import { nicknameFor } from "../nickname.js";
import { field, typedIn } from "../parts.js";
import { savedTickets } from "../storage.js";
import { update } from "../store.js";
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
