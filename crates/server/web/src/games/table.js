// What both games show around their play: the clock, the invitation and the way out.

import { h } from "../dom.js";
import { button, closeDialog, dialog, openDialog, primary, quiet } from "../parts.js";
import { address, joinLink, qrCode } from "../screens/links.js";
import { goTo } from "../session.js";
import { notify, pathOf, repeat, state } from "../store.js";
import { remember } from "../storage.js";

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

export const leave = () => goTo("home");

/** @type {() => unknown} */
let onBack = leave;
let hasHistoryEntry = false;

/**
 * Back would leave the page and lose the seat. So a game has an entry of its own in the browser's
 * history, and going back from that presses this button.
 * @param {boolean} asksFirst
 */
export function leaveButton(asksFirst) {
  onBack = asksFirst ? () => openDialog("leave") : leave;
  if (!hasHistoryEntry) history.pushState(history.state, "");
  hasHistoryEntry = true;
  return quiet("Leave", onBack);
}

addEventListener("popstate", () => {
  const isBack = hasHistoryEntry;
  hasHistoryEntry = false;
  // The other entry has the address and the memory of its own time.
  history.replaceState(null, "", pathOf(state.route.page, state.route.name));
  remember({});
  if (!isBack) return;
  if (!state.pair && state.table?.kind !== "twothirds") history.back();
  else if (state.seated) onBack();
  else leave();
});

export function leaveDialog() {
  if (state.dialog !== "leave") return null;
  const actions = h("div.actions", primary("Leave the game", leave), button("Stay", closeDialog));
  return dialog("Leave the game?", h("p", "You cannot come back into it."), actions);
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
