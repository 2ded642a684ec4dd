// A tic-tac-toe pair, as its messages describe it.

/** @import { Pair, Player, ServerMessage } from "../../types.js" */

/**
 * @param {Pair | null} pair
 * @param {ServerMessage} message
 * @param {Player} me
 * @returns {Pair | null}
 */
export function applyToPair(pair, message, me) {
  switch (message.type) {
    case "waiting":
      return { ...newPair(), room: message.room ?? null };
    case "match": {
      const { game, room = null, symbol, partner, series } = message;
      const players = symbol === "O" ? [me, partner] : [partner, me];
      return { ...pairIn(game, pair), room, symbol, players, series };
    }
    case "table": {
      if (message.kind !== "tictactoe") return null;
      const { game, name: room, players, series } = message;
      return { ...pairIn(game, pair), room, isWatching: true, players, series };
    }
    case "board":
      return pair && { ...pair, board: message };
    case "match_over":
      return pair && { ...pair, result: message, series: message.series };
    case "replaying":
      return pair && { ...pair, replaying: [...pair.replaying, message.player.id] };
    case "pair_over":
      return pair && { ...pair, ending: message.reason };
    default:
      return pair;
  }
}

/**
 * After a break the server describes the same game again, and its board should not blink.
 * @param {number | null} game
 * @param {Pair | null} pair
 */
const pairIn = (game, pair) =>
  pair?.game === game && !pair.ending ? pair : { ...newPair(), game };

/** @returns {Pair} */
function newPair() {
  return {
    game: null,
    room: null,
    isWatching: false,
    symbol: null,
    players: [],
    series: { O: 0, X: 0, draws: 0 },
    board: null,
    result: null,
    replaying: [],
    ending: null,
  };
}
