// The six-seat game: before it, during a round, and after it.

import { h } from "../dom.js";
import { MAX_PLAYERS, MIN_PLAYERS } from "../limits.js";
import { button, heading, playerName, primary } from "../parts.js";
import { chatPanel } from "../screens/chat.js";
import { frame } from "../screens/frame.js";
import { lateLine, pickPanel } from "../screens/pick.js";
import { command } from "../session.js";
import { state } from "../store.js";
import { fractionText, nameText, paragraph, rich, t } from "../words.js";
import { leaveButton, leaveDialog } from "./address.js";
import { awayTag, clock, invitation } from "./parts.js";
import { resultCard, resultText } from "./round-result.js";
import { isMe } from "./seat.js";

/** @import { Child, LastGame, Player, Screen, TwoThirdsTable } from "../../types.js" */

/**
 * @param {TwoThirdsTable} table
 * @returns {Screen}
 */
export function twoThirdsScreen(table) {
  if (table.over && !ownStanding(table)) return endScreen(table, table.over);
  return table.round === 0 ? seatingScreen(table) : roundScreen(table);
}

/** @param {TwoThirdsTable} table */
const ownStanding = (table) => table.players.find(({ player }) => isMe(player));

/**
 * The buttons come before the list, so that they stay put while it grows.
 * @param {TwoThirdsTable} table
 * @returns {Screen}
 */
function seatingScreen(table) {
  const { players, deciding = [] } = table;
  const isReady = ownStanding(table)?.ready === true;
  const isFull = players.length + deciding.length >= MAX_PLAYERS;
  const getReady = () => !isReady && command({ type: "ready" });
  const addBot = () => !isFull && command({ type: "bot" });
  const wait =
    players.length + deciding.length < MIN_PLAYERS
      ? t("games.twothirds.waitingForOne")
      : t("games.twothirds.waitingForAll");
  const body = frame(
    "column",
    heading(t("games.twothirds.title")),
    h(
      "div.stack",
      primary(t("games.twothirds.ready"), getReady, { "aria-disabled": String(isReady) }),
      button(t("games.twothirds.addBot"), addBot, { "aria-disabled": String(isFull) }),
    ),
    seatsCard(
      table,
      ({ ready }) =>
        ready
          ? ticked(t("games.twothirds.isReady"))
          : h("span.muted", t("games.twothirds.notReady")),
      isReady && h("p.muted", wait),
    ),
    h("p", rich("games.twothirds.rules", { fraction: fractionText([2, 3]) })),
    invitation(),
    leaveButton(false),
    chatPanel(true),
  );
  const news = t("games.twothirds.seated", { count: players.length });
  return { key: "seating", title: table.name, news, body };
}

/** @param {string} text */
const ticked = (text) => h("b", h("span", { "aria-hidden": "true" }, "✓ "), text);

/**
 * @param {TwoThirdsTable} table
 * @param {(standing: TwoThirdsTable["players"][number]) => Child} statusOf
 * @param {Child} [note]
 */
function seatsCard({ players, deciding = [], round, ms_left }, statusOf, note) {
  /**
   * @param {Player} player
   * @param {Child} status
   */
  const seat = (player, status) =>
    h("li", { key: player.id }, h("div", playerName(player), awayTag(player)), status);
  const seats = [
    players.map((standing) => seat(standing.player, statusOf(standing))),
    deciding.map((player) => seat(player, h("span.muted", t("games.twothirds.deciding")))),
  ];
  return h(
    "section.card",
    h("h2", t("games.twothirds.atTable")),
    h("ul.list", seats),
    note,
    round === 0 && ms_left !== null && clock("games.twothirds.startsIn"),
  );
}

/**
 * @param {TwoThirdsTable} table
 * @returns {Screen}
 */
function roundScreen(table) {
  const { last_result: result, round, stalemate_in } = table;
  const own = ownStanding(table);
  const isIn = own !== undefined && own.points > 0;
  const title = t("games.twothirds.round", { round });
  const warnings = [
    table.zero_rule && t("games.twothirds.zeroRule"),
    stalemate_in !== null && t("games.twothirds.stalemateIn", { count: stalemate_in }),
  ].filter((warning) => warning !== false);
  const body = frame(
    "column",
    h("div.row.spread", heading(title), isIn && points(own)),
    clock(),
    !isIn && watchingCard(table),
    result && h("p.muted", resultText(result)),
    h(
      "div.stack.optional",
      warnings.map((warning) => h("p.warning", warning)),
    ),
    lateLine(),
    isIn && round > (result?.round ?? 0) && pickPanel(table),
    result ? resultCard(result, table) : seatsCard(table, points),
    leaveButton(isIn),
    chatPanel(true),
  );
  const news = [result && resultText(result), t("games.twothirds.opened", { round }), ...warnings];
  // One who only watches is not sent back to the top by each round.
  const key = isIn ? `round ${round}` : "watching";
  return { key, title, news: paragraph(...news), body, dialog: leaveDialog() };
}

/** @param {{ points: number }} standing */
function points({ points: count }) {
  return h(
    "span.points",
    h("span", { "aria-hidden": "true" }, "●".repeat(count), " "),
    t("games.twothirds.points", { count }),
  );
}

/** @param {TwoThirdsTable} table */
function watchingCard({ role, players }) {
  const hasPlayed = role === "player";
  const areOnlyBotsIn = players.every(({ player, points }) => player.bot || points === 0);
  const skip = () => command({ type: "skip" });
  return h(
    "div.card",
    h("p", hasPlayed ? t("games.twothirds.out") : t("games.twothirds.watching")),
    hasPlayed && areOnlyBotsIn && button(t("games.twothirds.skip"), skip),
  );
}

/**
 * @param {TwoThirdsTable} table
 * @param {LastGame} lastGame
 * @returns {Screen}
 */
function endScreen(table, { winner, reason }) {
  let title = t("games.twothirds.nobodyWins");
  if (winner)
    title = isMe(winner) ? t("games.youWin") : t("games.wins", { name: nameText(winner) });
  const again = table.role === "player" ? t("games.playAgain") : t("games.twothirds.joinNext");
  const hasOthers = table.players.length > 0 || table.deciding?.some((player) => !isMe(player));
  const body = frame(
    "column",
    h("div.card.banner", heading(title), h("p", endingText(reason))),
    h(
      "div.actions",
      state.me?.nickname && primary(again, () => command({ type: "again" })),
      leaveButton(false),
    ),
    hasOthers && seatsCard(table, () => ticked(t("games.twothirds.playsNext"))),
    table.last_result && resultCard(table.last_result, table),
    chatPanel(true),
  );
  return { key: "over", title, news: `${title}\n${endingText(reason)}`, body };
}

/** @param {LastGame["reason"]} reason */
function endingText(reason) {
  switch (reason) {
    case "win":
    case "all_out":
    case "zero_rule":
    case "stalemate":
    case "abandoned":
      return t(`games.twothirds.ending.${reason}`);
    default:
      return t("games.lost.stopped");
  }
}
