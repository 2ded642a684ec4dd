// Chooses the screen for the state, and draws it.

import { warmUp } from "./charts/histogram.js";
import { h, render } from "./dom.js";
import { dialog, primary } from "./parts.js";
import { messageScreen } from "./screens/frame.js";
import * as join from "./screens/join.js";
import { studentScreen } from "./screens/student.js";
import { start } from "./session.js";
import { drawWith, isSeatedElsewhere, state, update } from "./state.js";

/** @import { Screen } from "../types.js" */

// After the first screen, and before anyone has typed a name.
const WARM_UP_DELAY_MS = 500;

// A student's phone fetches none of these for a class without chat.
const games = onDemand(() => import("./games/index.js"), "games/games games/board styles/chat");
const wall = onDemand(
  () => import("./wall/index.js"),
  "wall/wall wall/stages wall/host debrief/debrief styles/chat",
);
const debrief = onDemand(() => import("./debrief/index.js"), "wall/wall debrief/debrief");
const chat = onDemand(() => import("./screens/chat.js"), "styles/chat");
const account = onDemand(() => import("./screens/account.js"));

/** @type {Screen | undefined} */
let shown;

/**
 * Gives a function that says how far a module and its styles have come. Its first call fetches them.
 * @template Module
 * @param {() => Promise<Module>} code
 * @param {string} [styles] separated by spaces
 */
function onDemand(code, styles) {
  /** @type {{ module?: Module, failed?: boolean } | undefined} */
  let bundle;
  return () => {
    if (bundle) return bundle;
    Promise.all([code(), ...(styles?.split(" ").map(loadStyle) ?? [])])
      .then(([module]) => (bundle = { module }))
      .catch(() => (bundle = { failed: true }))
      .then(() => update());
    bundle = {};
    return bundle;
  };
}

/** @param {() => { module?: { screen(): Screen }, failed?: boolean }} bundle */
function screenFrom(bundle) {
  const { module, failed } = bundle();
  return failed ? notLoadedScreen() : (module?.screen() ?? join.loadingScreen());
}

function classChat() {
  const canTalk = state.table?.kind === "class" && state.table.chat;
  if (!canTalk && state.chat.length === 0) return null;
  const { module, failed } = chat();
  return failed ? h("p.hint", "Reload the page to see the chat.") : module?.chatPanel(canTalk);
}

function accountDialog() {
  const { module, failed } = account();
  return failed
    ? dialog("This did not arrive", h("p", "Check your Wi-Fi, and then reload the page."))
    : module?.accountDialog();
}

/** @param {string} name */
function loadStyle(name) {
  return new Promise((onload, onerror) => {
    const props = { rel: "stylesheet", href: `/${name}.css`, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), props));
  });
}

// A browser does not fetch a failed module again until the page is reloaded.
function notLoadedScreen() {
  const retry = primary("Try again", () => location.reload());
  return messageScreen("Part of the page did not arrive", "Check your Wi-Fi.", retry);
}

/** @returns {Screen} */
function chooseScreen() {
  const { route, table } = state;
  if (route.page === "unknown") return join.unknownAddressScreen();
  if (state.link === "replaced") return join.replacedScreen();
  if (isSeatedElsewhere()) return join.elsewhereScreen();
  if (table?.kind === "class" && table.role !== "player") return screenFrom(wall);
  if (state.pair || table?.kind === "twothirds") return screenFrom(games);
  if (route.page === "host" && !table) return screenFrom(wall);
  if (state.debrief) return screenFrom(debrief);
  if (table || state.missed) return studentScreen(classChat());
  if (route.page === "home") return screenFrom(games);
  return state.arrived ? join.joinScreen() : join.loadingScreen();
}

function linkText() {
  if (state.link === "full") return "The server is full. This page will keep trying.";
  if (state.link !== "broken") return "";
  return state.arrived
    ? "Connection lost. Reconnecting…"
    : "No answer from the server. Trying again…";
}

function draw() {
  const screen = chooseScreen();
  const isNew = screen.key !== shown?.key;
  const hadDialog = document.querySelector("dialog") !== null;
  // The wall's text has another size.
  if (!shown || (screen.wall && !shown.wall)) setTimeout(warmUp, WARM_UP_DELAY_MS);
  shown = screen;
  document.title = screen.title === "Parlor" ? "Parlor" : `${screen.title} · Parlor`;
  document.documentElement.classList.toggle("projected", screen.wall === true);

  const warning = linkText();
  const shownDialog = state.dialog === "account" ? accountDialog() : screen.dialog;
  render(byId("app"), [
    screen.body,
    shownDialog,
    h(
      "div.toasts",
      { key: "toasts", role: "status" },
      warning && h("p.toast.delayed", warning),
      state.notice && !shownDialog && h("p.toast", state.notice),
    ),
  ]);
  render(byId("news"), screen.news);

  const modal = document.querySelector("dialog");
  if (modal && !modal.open) modal.showModal();
  if (!modal && (isNew || hadDialog)) moveFocus(isNew);
}

/** @param {boolean} isNewScreen */
function moveFocus(isNewScreen) {
  const { activeElement } = document;
  if (activeElement instanceof HTMLInputElement && activeElement.value) return;
  const first = document.querySelector("[data-focus]") ?? document.querySelector("h1");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  if (isNewScreen) scrollTo(0, 0);
}

/** @param {string} id */
function byId(id) {
  return document.getElementById(id) ?? document.body;
}

addEventListener("keydown", (event) => {
  const plain = !event.altKey && !event.ctrlKey && !event.metaKey && !event.repeat;
  if (plain && !state.dialog) shown?.onkey?.(event);
});
// Printing does not wait for the next frame.
addEventListener("beforeprint", () => {
  state.printing = true;
  draw();
});
addEventListener("afterprint", () => update({ printing: false }));
drawWith(draw);
if (state.route.page !== "unknown") start();
draw();
