// What both games show around their play: the clock and the invitation.

import { h } from "../dom.js";
import { button } from "../parts.js";
import { address, joinLink, qrCode } from "../screens/links.js";
import { notify, repeat, state } from "../state.js";

const TICK_MS = 250;
const HURRY_SECONDS = 5;

const tick = () => {};

/** @param {string} [label] */
export function clock(label = "") {
  const { deadline } = state;
  if (!deadline) return h("div.clock");
  const msLeft = Math.max(deadline.at - performance.now(), 0);
  if (msLeft > 0) repeat(tick, TICK_MS);
  const seconds = Math.ceil(msLeft / 1000);
  const style = `transform: scaleX(${msLeft / (deadline.length || 1)})`;
  return h(
    "div.clock",
    { role: "timer", class: seconds <= HURRY_SECONDS && "hurry" },
    h("div", h("i", { key: deadline.at, style })),
    h("span", `${label}${seconds} s`),
  );
}

export function invitation() {
  const link = joinLink();
  if (!link) return null;
  return h(
    "section.card.invitation",
    qrCode(link),
    h(
      "div.stack",
      h("h2", "Invite a friend"),
      address(link),
      button("Copy link", () => copy(link.url)),
    ),
  );
}

/**
 * Plain HTTP has no `navigator.clipboard`, but it has this older way.
 * @param {string} text
 */
function copy(text) {
  const { activeElement } = document;
  const input = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  input.className = "unseen";
  document.body.append(input);
  input.select();
  notify(document.execCommand("copy") ? "The link is copied." : "This browser would not copy it.");
  input.remove();
  if (activeElement instanceof HTMLElement) activeElement.focus();
}
