// Everything that the screens draw, and the address that stands for it.

/** @import { Route, State } from "../types.js" */

const NOTICE_MS = 6000;

/** The part of the state that belongs to one table. */
export const noTable = () => ({
  table: null,
  pair: null,
  deadline: null,
  over: null,
  missed: null,
  debrief: null,
  late: null,
  links: null,
  problem: null,
  unsaved: false,
  dialog: "",
  reopened: false,
});

/** @type {State} */
export const state = {
  route: readAddress(),
  link: "connecting",
  arrived: false,
  busy: false,
  printing: false,
  me: null,
  seated: false,
  about: null,
  notice: "",
  lobby: null,
  leaderboard: null,
  chat: [],
  ...noTable(),
};

let draw = () => {};
let drawPending = false;
let noticeTimer = 0;
/** @type {Set<() => void>} */
const repeating = new Set();

/** @param {() => void} newDraw */
export function drawWith(newDraw) {
  draw = newDraw;
}

/**
 * Changes the state and draws it, at most once a frame however many messages come.
 * @param {Partial<State>} [changes]
 */
export function update(changes) {
  Object.assign(state, changes);
  if (drawPending) return;
  drawPending = true;
  // A hidden tab gets no frames, and its title should still say that a round has opened.
  const schedule = document.hidden ? queueMicrotask : requestAnimationFrame;
  schedule(() => {
    drawPending = false;
    draw();
  });
}

/** @param {string} notice */
export function notify(notice) {
  update({ notice });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: "" }), NOTICE_MS);
}

/**
 * A screen calls this as it is drawn, so the action repeats for as long as that screen is up.
 * @param {() => void} action
 * @param {number} ms
 */
export function repeat(action, ms) {
  if (repeating.has(action)) return;
  repeating.add(action);
  setTimeout(() => {
    repeating.delete(action);
    action();
    update();
  }, ms);
}

/** @returns {Route} */
function readAddress() {
  const [, page, ...rest] = location.pathname.split("/");
  try {
    const name = decodeURIComponent(rest.filter(Boolean).join("/"));
    if (!page) return { page: "home", name: "" };
    if (page === "host" && !name) return { page, name };
    if ((page === "join" || page === "watch") && name) return { page, name };
  } catch {
    // A broken escape is one more unknown address.
  }
  return { page: "unknown", name: "" };
}

/**
 * @param {Route["page"]} page
 * @param {string} name
 */
export function pathOf(page, name) {
  if (page === "home") return "/";
  return name ? `/${page}/${encodeURIComponent(name)}` : `/${page}`;
}

/**
 * Makes the address the one that leads back here.
 * @param {Route["page"]} page
 */
export function setAddress(page, name = "") {
  if (page === state.route.page && name === state.route.name) return;
  history.replaceState(history.state, "", pathOf(page, name));
  update({ route: { page, name }, about: state.about?.name === name ? state.about : null });
}

/** Whether the link that was followed is for another table than the one where the player sits. */
export function isSeatedElsewhere() {
  const { route, about, table } = state;
  if (route.page !== "join" || !about || !table) return false;
  return table.role === "player" && about.name !== table.name;
}
