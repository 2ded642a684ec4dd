// The one store. Whatever changes it, or anything else that a screen shows, calls `update`.

/** @import { State } from "../types.js" */

const NOTICE_MS = 6000;

/** @type {State} */
export const state = {
  route: { page: "unknown", name: "", game: null, query: {} },
  connection: "connecting",
  me: null,
  place: null,
  table: null,
  seated: false,
  deadline: null,
  removed: null,
  unsaved: false,
  chat: [],
  late: null,
  problem: null,
  notice: "",
  dialog: "",
  printing: false,
};

let draw = () => {};
let isDrawPending = false;
let noticeTimer = 0;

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
  if (isDrawPending) return;
  isDrawPending = true;
  // A hidden tab gets no frames, and its title should still say that a round has opened.
  const schedule = document.hidden ? queueMicrotask : requestAnimationFrame;
  schedule(() => {
    isDrawPending = false;
    draw();
  });
}

/**
 * Shows a sentence above any screen for a few seconds.
 * @param {string} notice
 */
export function notify(notice) {
  update({ notice });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: "" }), NOTICE_MS);
}
