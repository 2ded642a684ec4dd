// How each message from the server changes the store, and how parts of the page hear of it.

import { keepTicket, remember } from "./storage.js";
import { notify, state, update } from "./store.js";
import { apply } from "./table.js";
import { refusalText } from "./words.js";

/** @import { Listener, ServerMessage } from "../types.js" */

const CHAT_LINES = 100;
let chatSerial = 0;

/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Parameters<Listener>[]} what the games must hear, since they load after it has come */
let backlog = [];

/**
 * `listener` hears each message after the store has, and the screen is then drawn.
 * @param {Listener} listener
 * @returns {() => void} stops it, so that this can be an effect
 */
export function listen(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * As `listen`, but first hears all that has come since the player was seated at a game.
 * @param {Listener} listener
 */
export function listenFromSeating(listener) {
  for (const [message, at] of backlog.splice(0)) listener(message, at);
  hasGamesListener = true;
  listen(listener);
}
let hasGamesListener = false;

/** @param {ServerMessage} message */
export function receive(message) {
  const at = Date.now();
  applyToStore(message);
  if (state.table) state.table = apply(state.table, message);
  if ("ms_left" in message) {
    const length = message.ms_left;
    state.deadline = typeof length === "number" ? { at: at + length, length } : null;
  }
  if (message.saved !== undefined || message.type === "table") {
    state.unsaved = message.saved === false;
  }
  if (!state.seated) backlog = [];
  else if (!hasGamesListener) backlog.push([message, at]);
  for (const listener of listeners) listener(message, at);
  update();
}

/** @param {ServerMessage} message */
function applyToStore(message) {
  switch (message.type) {
    case "welcome":
      if (state.me && state.me.id !== message.player.id) forgetPlayer();
      if (state.table?.kind !== "class" && !message.seated) state.table = null;
      state.me = message.player;
      state.seated = message.seated;
      if (message.ticket) keepTicket(message.ticket, message.player.nickname ?? "");
      break;
    case "table":
      // What was said elsewhere is not for a class, which may be on the wall.
      if (message.kind === "class" && state.table?.game !== message.game) state.chat = [];
      state.table = message;
      state.seated = message.kind !== "class";
      state.removed = null;
      break;
    case "waiting":
    case "match":
      state.table = null;
      state.seated = true;
      break;
    case "removed":
      state.table = null;
      state.removed = message.why;
      break;
    case "chat":
      state.chat = [...state.chat, { ...message, serial: ++chatSerial }].slice(-CHAT_LINES);
      break;
    case "retract":
      state.chat = state.chat.filter(({ player }) => !message.players.includes(player.id));
      break;
    case "configured":
      if (!message.chat) state.chat = state.chat.filter((line) => line.host);
      break;
    case "error":
      notify(refusalText(message));
      break;
  }
}

/** Another player, or another server, has none of what was on the screen. */
export function forgetPlayer() {
  remember({ pick: undefined });
  update({ me: null, table: null, seated: false, removed: null, late: null, chat: [] });
}
