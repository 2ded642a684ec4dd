// Asks for a name, and makes a nickname of it.

import { h } from "../dom.js";
import { MAX_NICKNAME_CHARS } from "../limits.js";
import { field, typedIn } from "../parts.js";
import { savedTickets } from "../storage.js";
import { update } from "../store.js";
import { rich, t } from "../words.js";

/** @import { Child, Hello, Props } from "../../types.js" */

const TICKET = /^\d+-.*-/;
const NOT_IN_A_NICKNAME = /[^\p{L}\p{N}\p{M}\u200C\u200D]/gu;

/**
 * `AnaMaria` for `Ana Maria`. A long name loses its middle, and then keeps at least half of the
 * room for its surname.
 * @param {string} typed
 */
export function nicknameFor(typed) {
  const words = typed.normalize().split(/\s+/);
  const names = words.map((word) => [...word.replace(NOT_IN_A_NICKNAME, "")]);
  const [first = [], ...rest] = names.filter((letters) => letters.length > 0);
  while (rest.length > 1 && first.length + rest.flat().length > MAX_NICKNAME_CHARS) rest.shift();
  const others = rest.flat();
  const room = MAX_NICKNAME_CHARS - Math.min(others.length, MAX_NICKNAME_CHARS / 2);
  return [...first.slice(0, room), ...others].slice(0, MAX_NICKNAME_CHARS).join("");
}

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
