// A round's result, and the earlier ones, on a student's phone.

import { chart } from "../charts/chart.js";
import { histogram, resultFigures, starIcon } from "../charts/histogram.js";
import { resultText, targetText, winnerNames, winningText } from "../class-words.js";
import { h } from "../dom.js";
import { table } from "../parts.js";
import { update } from "../store.js";
import { exact, figure, rich, t } from "../words.js";

/** @import { ClassResult, ClassTable } from "../../types.js" */

const WINNERS_NAMED = 5;

let areFiguresWanted = false;

/**
 * @param {ClassResult} result
 * @param {number | null} own
 */
export function placeOf(result, own) {
  return own === null ? null : (result.place ?? result.places?.[own] ?? null);
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 */
export function verdict(result, own) {
  if (result.pick_count === 0) return resultText(result);
  const nth = placeOf(result, own);
  if (nth === null) return t("student.noPick");
  return nth === 1 ? t("student.won") : t("student.place", { nth, total: result.pick_count });
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 */
export function resultPanel(result, own) {
  const { target } = result;
  if (target === null) return null;
  /**
   * @param {string} label
   * @param {string} value
   */
  const tile = (label, value) => h("div", h("dt", label), h("dd", value));
  // So that the three figures add up as they are shown.
  const shownTarget = Number(target.toLocaleString("en", { maximumFractionDigits: 2 }));
  const names = winnerNames(result, WINNERS_NAMED);
  return [
    h(
      "dl.tiles",
      own !== null && tile(t("student.yourPick"), exact(own)),
      tile(t("student.target"), figure(target)),
      own !== null && tile(t("student.offBy"), figure(Math.abs(own - shownTarget))),
    ),
    h(
      "div.card",
      { key: `result ${result.round}` },
      chart(resultText(result), histogram(result, own)),
      h("p.hint", targetText(result)),
      h("p", starIcon(), winningText(result)),
      names && h("p", rich("student.winners", { names })),
      figures(result),
    ),
  ];
}

/**
 * A hundred rows would take longer to draw than the chart, so they wait until they are wanted.
 * @param {ClassResult} result
 */
function figures(result) {
  const ontoggle = () => {
    areFiguresWanted = true;
    update();
  };
  return h(
    "details",
    { ontoggle },
    h("summary", t("student.figures", { count: result.pick_count })),
    areFiguresWanted && [resultFigures(result).map(table)],
  );
}

/** @param {ClassTable} own */
export function history({ trend, guesses }) {
  const rows = trend.map(({ round, average, target }) => [
    exact(round),
    exact(guesses[round - 1]),
    figure(average),
    figure(target),
  ]);
  const head = [
    t("student.history.round"),
    t("student.history.you"),
    t("student.history.average"),
    t("student.target"),
  ];
  const caption = t("student.history.title");
  return rows.length > 0 && h("div.card", table({ caption, head, rows }));
}
