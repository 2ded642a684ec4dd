// Starts the page, and draws the screen for the state whenever that changes.

import "./styles/base.css";
import "./styles/parts.css";
import { h, render } from "./dom.js";
import { runEffects } from "./effects.js";
import { listen } from "./events.js";
import { followAddress } from "./navigation.js";
import { closeDialog } from "./parts.js";
import { chooseDialog, chooseScreen } from "./screens/choose.js";
import { settlePick } from "./screens/pick.js";
import { start } from "./session.js";
import { remember } from "./storage.js";
import { drawWith, state, update } from "./store.js";
import { t } from "./words.js";

/** @import { Screen } from "../types.js" */

/** @type {Screen | undefined} */
let shown;

function draw() {
  const screen = chooseScreen();
  const dialog = chooseDialog(screen);
  const isNewScreen = screen.key !== shown?.key;
  const oldDialog = document.querySelector("dialog");
  shown = screen;

  document.title = screen.title === "Parlor" ? "Parlor" : `${screen.title} · Parlor`;
  document.documentElement.classList.toggle("projected", screen.wall === true);
  byId("app").toggleAttribute("inert", Boolean(dialog));
  render(byId("app"), screen.body);
  render(byId("dialog"), dialog);
  render(byId("toasts"), toasts());
  render(byId("news"), screen.news);

  const newDialog = document.querySelector("dialog");
  if (isNewScreen) scrollTo(0, 0);
  if (newDialog !== oldDialog || (isNewScreen && !newDialog)) moveFocus();
  // The screen that had it is gone.
  if (!dialog) state.dialog = "";
  runEffects();
}

function toasts() {
  const warning = connectionWarning();
  return [
    warning && h("p.toast.delayed", warning),
    state.unsaved && h("p.toast.unsaved", t("common.unsaved")),
    state.notice && h("p.toast", state.notice),
  ];
}

function connectionWarning() {
  if (state.connection === "full") return t("common.full");
  if (state.connection !== "broken") return "";
  return state.place ? t("common.reconnecting") : t("common.noServer");
}

function moveFocus() {
  const area = document.querySelector("dialog") ?? byId("app");
  const { activeElement } = document;
  const isField =
    activeElement instanceof HTMLInputElement || activeElement instanceof HTMLTextAreaElement;
  const isTyping = isField && activeElement.value;
  if (isTyping && area.contains(activeElement)) return;
  const first =
    area.querySelector("[data-focus]") ?? area.querySelector("h1") ?? area.querySelector("button");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/** @param {string} id */
function byId(id) {
  return document.getElementById(id) ?? document.body;
}

/** A key must not stay in the address bar, which may be on a projector. */
function takeKeyFromAddress() {
  if (!location.pathname.startsWith("/host") || !location.hash) return;
  remember({ key: location.hash.slice(1) });
  history.replaceState(history.state, "", "/host");
}

function onAddress() {
  takeKeyFromAddress();
  followAddress();
}

addEventListener("popstate", onAddress);
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (!state.dialog) shown?.onkey?.(event);
  else if (event.key === "Escape") closeDialog();
});
// For browsers that do not know `inert`.
byId("app").addEventListener("focusin", () => state.dialog && moveFocus());
// Printing does not wait for the next frame.
addEventListener("beforeprint", () => {
  state.printing = true;
  draw();
});
addEventListener("afterprint", () => update({ printing: false }));

// Safari 13 can read this script but lacks BigInt, and much that the page does need. It is left
// with the notice in the HTML, as are the browsers that cannot read it.
if (typeof BigInt === "function") {
  drawWith(draw);
  listen(settlePick);
  onAddress();
  if (state.route.page !== "unknown") start();
  draw();
}
