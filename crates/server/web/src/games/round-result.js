// A closed round of the six-seat game.

import { chart } from "../charts/chart.js";
import { numberLine } from "../charts/number-line.js";
import { h } from "../dom.js";
import { playerName } from "../parts.js";
import { state } from "../store.js";
import { exact, figure, list, nameText, paragraph, rich, t } from "../words.js";
import { awayTag } from "./parts.js";
import { isMe } from "./seat.js";

/** @import { Placing, RoundResult, TwoThirdsTable } from "../../types.js" */

/** @param {RoundResult} result */
export function resultText({ players, round, target }) {
  const own = players.find(({ player }) => isMe(player));
  const sentences = [
    own && t(`games.result.own.${own.outcome}`, { round }),
    target === null
      ? t("games.result.noPicks")
      : t("games.result.target", { target: figure(target) }),
    ...players
      .filter(({ eliminated }) => eliminated)
      .map(({ player }) => t("games.result.eliminated", { name: nameText(player) })),
  ];
  return paragraph(...sentences);
}

/**
 * @param {RoundResult} result
 * @param {TwoThirdsTable} table
 */
export function resultCard(result, table) {
  const { round, players, average, target } = result;
  const columns = /** @type {const} */ (["player", "pick", "round", "points"]);
  const head = columns.map((column) => h("th", { scope: "col" }, t(`games.result.head.${column}`)));
  const rows = players.map((placing) => row(placing, table));
  const earlier = result.eliminated.filter(({ id }) =>
    players.every(({ player }) => player.id !== id),
  );
  const label = t("games.result.chart", { average: figure(average), target: figure(target) });
  return h(
    "section.card",
    { key: `result ${round}` },
    h("h2", t("games.result.title", { round })),
    target !== null && chart(label, numberLine(result, state.me?.id), { class: "number-line" }),
    h("table", h("thead", h("tr", head)), h("tbody", rows)),
    earlier.length > 0 &&
      h("p.hint", rich("games.result.earlier", { names: list(earlier.map(playerName)) })),
  );
}

/**
 * @param {Placing} placing
 * @param {TwoThirdsTable} table
 */
function row(placing, table) {
  const { player, guess, outcome } = placing;
  const star = h("span", { "aria-hidden": "true" }, "★ ");
  return h(
    "tr",
    { class: isMe(player) && "own" },
    h("th", { scope: "row" }, playerName(player), awayTag(player)),
    h("td", exact(guess)),
    h(
      "td",
      outcome === "winner" ? h("b.star", star, t("games.result.won")) : t("games.result.lost"),
    ),
    h("td", pointsText(placing, table)),
  );
}

/**
 * One who leaves a running game is out of it. Once it is over, its last points stand.
 * @param {Placing} placing
 * @param {TwoThirdsTable} table
 */
function pointsText({ player, points, eliminated }, { players, over, deciding = [] }) {
  if (eliminated) return t("games.result.out");
  const present = [...players.map((standing) => standing.player), ...deciding];
  const hasLeft = present.every(({ id }) => id !== player.id);
  const couldHaveLeft = !over || (over.reason === "abandoned" && over.winner?.id !== player.id);
  return hasLeft && couldHaveLeft ? t("games.result.left") : exact(points);
}
