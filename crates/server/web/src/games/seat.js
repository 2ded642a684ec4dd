// What the server has said about this player's seat, beyond the store's `table`.

import { ask, problemOf } from "../connection/index.js";
import { listenFromSeating } from "../events.js";
import { remember } from "../storage.js";
import { notify, state, update } from "../store.js";
import { nameText, refusalText, t } from "../words.js";
import { applyToPair } from "./pair.js";

/** @import { Pair, Player, Seat, ServerMessage } from "../../types.js" */

export const play = {
  /** @type {Pair | null} stays when the pair is over, until the player moves on */
  pair: null,
  /** @type {Map<number, Player>} those whose seat is being kept for them, by ID */
  away: new Map(),
  /** @type {"shutdown" | "games_off" | "crash" | null} why the server ended the game */
  stoppedBy: null,
};

/** @param {Player} player */
export const isMe = (player) => player.id === state.me?.id;

/** @returns {Seat | null} */
export function currentSeat() {
  const { table, me } = state;
  if (me && play.pair) {
    const { room, isWatching, game } = play.pair;
    return { kind: "tictactoe", name: room, isWatching, isQueued: !room && game === null };
  }
  if (table?.kind !== "twothirds") return null;
  const isWatching = table.role === "watcher";
  return { kind: "twothirds", name: table.name, isWatching, isQueued: false };
}

/** @param {ServerMessage} message */
function onMessage(message) {
  if (state.me) play.pair = applyToPair(play.pair, message, state.me);
  if (state.seated) play.stoppedBy = null;
  switch (message.type) {
    case "welcome":
      play.away.clear();
      if (!message.seated && !play.pair?.ending) play.pair = null;
      break;
    // Whoever is still away is named again after it.
    case "waiting":
      play.away.clear();
      break;
    case "away":
      if (message.away) play.away.set(message.player.id, message.player);
      else play.away.delete(message.player.id);
      break;
    case "left":
      play.away.delete(message.player.id);
      if (state.table?.kind === "twothirds") {
        notify(t("games.hasLeft", { name: nameText(message.player) }));
      }
      break;
    case "pair_over":
      unseat();
      break;
    case "goodbye": {
      const { reason } = message;
      const isStopped = reason === "shutdown" || reason === "games_off" || reason === "crash";
      if (!isStopped || !state.seated) break;
      unseat();
      Object.assign(play, { pair: null, stoppedBy: reason });
    }
  }
}

function unseat() {
  play.away.clear();
  update({ seated: false, table: null, deadline: null, late: null });
}

/** @returns {Promise<boolean>} false if the server could not be told */
export async function giveUpSeat() {
  const problem = state.seated && (await ask({ type: "leave" }).then(() => null, problemOf));
  if (problem && problem.code !== "not_in_game") {
    notify(refusalText(problem));
    return false;
  }
  if (state.seated) unseat();
  return true;
}

/** Takes the game off the screen. */
export function forgetGame() {
  Object.assign(play, { pair: null, stoppedBy: null });
  remember({ seat: undefined });
  update();
}

listenFromSeating(onMessage);
