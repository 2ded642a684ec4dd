// How each message from the server changes the state.

import { isSeatedElsewhere, noTable, notify, setAddress, state } from "./state.js";
import { amendTicket, keepTicket, remember } from "./tickets.js";
import { nameText } from "./words.js";

/** @import { ClassTable, Pair, ServerMessage, TableView, TwoThirdsTable } from "../types.js" */

const CHAT_LINES = 100;
let chatSerial = 0;

/** @param {ServerMessage} message */
export function apply(message) {
  switch (message.type) {
    case "welcome":
      state.me = message.player;
      state.seated = message.seated;
      if (message.ticket) keepTicket(message.ticket, message.player.nickname ?? "");
      break;
    case "lobby":
      state.lobby = message;
      break;
    case "opened":
      if (state.lobby?.games.every((game) => game.name !== message.name)) {
        state.lobby.games.push(message);
      }
      break;
    case "leaderboard":
      state.leaderboard = message;
      break;
    case "chat":
      state.chat = [...state.chat, { ...message, serial: ++chatSerial }].slice(-CHAT_LINES);
      break;
    case "links":
      state.links = message.links;
      break;
    case "error":
      notify(message.message);
      break;
    case "table":
      sitAt(message);
      break;
    case "waiting":
      startPair(message.room ?? null, false);
      break;
    case "match":
      if (!state.pair || state.pair.closed) startPair(state.route.name || null, false);
      break;
    case "removed":
      Object.assign(state, noTable(), { seated: false });
      state.problem = { code: "removed", message: "The host has removed you from this class." };
      break;
    case "game_over":
      Object.assign(state, { over: message, seated: false, deadline: null, dialog: "" });
      if (state.table?.kind === "twothirds") setAddress("home");
      break;
  }
  if ("saved" in message) state.unsaved = message.saved === false;
  if ("ms_left" in message) {
    const length = message.ms_left;
    state.deadline = length === null ? null : { at: performance.now() + length, length };
  }
  if (state.pair) applyToPair(state.pair, message);
  if (state.table?.kind === "class") applyToClass(state.table, message);
  if (state.table?.kind === "twothirds") applyToTwoThirds(state.table, message);
}

/** @param {TableView} table */
function sitAt(table) {
  if (table.kind === "tictactoe") {
    const pair = startPair(table.name, true);
    Object.assign(pair, { players: table.players, series: table.series });
    return;
  }
  if (state.over || state.table?.name !== table.name) {
    Object.assign(state, noTable());
    // What was said elsewhere is not for a class, which may be on the wall.
    if (table.kind === "class") state.chat = [];
  }
  Object.assign(state, { table, seated: true });
  if (isSeatedElsewhere()) return;
  if (table.role === "host") setAddress("host");
  else setAddress(table.role === "watcher" ? "watch" : "join", table.name);
  const seat = { kind: table.kind, name: table.name, game: table.game };
  remember({ seat });
  if (table.kind === "class" && table.role === "player") amendTicket({ lastClass: seat });
}

/**
 * @param {string | null} room
 * @param {boolean} watching
 */
function startPair(room, watching) {
  if (state.pair?.room !== room || state.pair.closed) Object.assign(state, noTable());
  /** @type {Pair} */
  const pair = {
    room,
    watching,
    symbol: null,
    players: [],
    series: { O: 0, X: 0, draws: 0 },
    board: null,
    result: null,
    agreed: false,
    closed: null,
  };
  Object.assign(state, { pair, seated: true });
  enterRoom(room);
  return pair;
}

/** @param {string | null} room */
export function enterRoom(room) {
  if (state.pair) state.pair.room = room;
  if (room) setAddress(state.pair?.watching ? "watch" : "join", room);
  remember({ seat: { kind: "tictactoe", name: room, game: null } });
}

/**
 * @param {Pair} pair
 * @param {ServerMessage} message
 */
function applyToPair(pair, message) {
  if (message.type === "match" && state.me) {
    pair.symbol = message.symbol;
    pair.players = [state.me, message.partner];
    if (message.symbol === "X") pair.players.reverse();
    pair.result = null;
    pair.agreed = false;
    // A refresh ends the game. It leads back to a room, but not into the queue for a stranger.
    if (!pair.room) remember({ seat: undefined });
  } else if (message.type === "board") {
    pair.board = message;
  } else if (message.type === "match_over") {
    pair.result = message;
    pair.series = message.series;
  } else if (message.type === "goodbye" && message.reason === "shutdown" && pair.symbol) {
    pair.closed ??= message.reason;
  } else if (message.type === "pair_over") {
    pair.closed = message.reason;
    state.seated = false;
    state.links = null;
  }
}

/**
 * @param {TwoThirdsTable} table
 * @param {ServerMessage} message
 */
function applyToTwoThirds(table, message) {
  if (message.type === "left") {
    table.players = table.players.filter(({ player }) => player.id !== message.player.id);
    notify(`${nameText(message.player)} left.`);
  } else if (message.type === "goodbye" && message.reason === "shutdown" && table.game !== null) {
    const { game } = table;
    if (!state.over)
      apply({ type: "game_over", game, winner: null, reason: "shutdown", saved: true });
  } else if (message.type === "opened") {
    state.reopened ||= message.name === table.name;
  } else if (message.type === "round") {
    const { game, round, zero_rule, stalemate_in } = message;
    Object.assign(table, { game, round, zero_rule, stalemate_in });
    remember({ seat: { kind: "twothirds", name: table.name, game } });
  } else if (message.type === "guessed") {
    table.guess = message.value;
  } else if (message.type === "round_result") {
    for (const standing of table.players) {
      const placing = message.players.find(({ player }) => player.id === standing.player.id);
      standing.points = placing?.points ?? 0;
    }
    table.guess = null;
    table.last_result = message;
  }
}

/**
 * @param {ClassTable} table
 * @param {ServerMessage} message
 */
function applyToClass(table, message) {
  if (message.type === "progress") {
    table.progress = message;
  } else if (message.type === "configured") {
    const { locked, chat, names } = message;
    Object.assign(table, { locked, chat, names });
    if (!chat) state.chat = state.chat.filter((line) => line.host);
  } else if (message.type === "round") {
    const { round, fraction, statistic } = message;
    Object.assign(table, { round, fraction, statistic, open: true });
  } else if (message.type === "guessed") {
    table.guess = message.value;
  } else if (message.type === "class_result") {
    table.guesses.push(table.guess);
    table.trend.push(message);
    Object.assign(table, { open: false, guess: null, last_result: message });
    if (table.progress) table.progress.answered = 0;
  }
}
