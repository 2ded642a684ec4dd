// Every round of a class as a small histogram, all on one scale.

import "./more-charts.css";
import { h } from "../dom.js";
import { figure, t } from "../words.js";
import { bars, hasGroups, line, text, ticks } from "./chart.js";
import { barsOf } from "./histogram.js";
import { textWidth } from "./measure.js";
import { roundNumber } from "./trend.js";

/** @import { ClassResult, Drawing } from "../../types.js" */

const BARS = 20;
const BEST_ASPECT = 1.35;
const GAP = 16;
/** What a panel leaves free above and below its bars. A tiny one has no room for an axis's numbers. */
const ROOMY = { top: 50, bottom: 42 };
const PLAIN = { top: 30, bottom: 26 };
const TINY = { top: 16, bottom: 12 };

/**
 * How many numbers a bar joins.
 * @param {number} zoom
 */
export const stepOf = (zoom) => Math.max(zoom / BARS, 1);

/**
 * @param {ClassResult[]} rounds
 * @param {(number | null)[]} guesses the reader's own
 * @param {number} zoom
 * @returns {Drawing}
 */
export function roundsSideBySide(rounds, guesses, zoom) {
  return (width, height) => {
    const step = stepOf(zoom);
    const panels = rounds.map((result) => ({ result, shares: sharesOf(result, zoom, step) }));
    const tallest = Math.max(...panels.flatMap((panel) => panel.shares), 0.01);
    const columns = bestColumns(rounds.length, width, height);
    const cellWidth = width / columns;
    const cellHeight = height / Math.ceil(rounds.length / columns);
    const innerWidth = cellWidth - GAP;
    const isRoomy =
      cellHeight > 130 && rounds.every((result) => textWidth(factsOf(result)) <= innerWidth);
    const layout = isRoomy ? ROOMY : cellHeight > 85 ? PLAIN : TINY;
    const { top } = layout;
    const base = cellHeight - layout.bottom;
    const slot = innerWidth / Math.max(...panels.map((panel) => panel.shares.length));
    /** @param {number} value */
    const x = (value) => Math.min(((value + 0.5) / step) * slot, innerWidth - slot / 2);

    return panels.map(({ result, shares }, index) => {
      const boxes = shares.flatMap((share, at) => {
        const tall = Math.max((share / tallest) * (base - top), 1);
        return share > 0 ? { x: at * slot, width: slot * 0.86, height: tall } : [];
      });
      const aim = result.target !== null && !hasGroups(result) && x(result.target);
      const own = guesses[index] ?? null;
      const title = isRoomy
        ? t("class.round", { round: roundNumber(result) })
        : roundNumber(result);
      const axis = innerWidth > 160 ? ticks(zoom, 5) : [0, zoom];
      const corner = [(index % columns) * cellWidth, Math.floor(index / columns) * cellHeight];
      return h(
        "g",
        { transform: `translate(${corner.join(" ")})` },
        text("share start", 0, 14, title),
        isRoomy && text("tick start", 0, 34, factsOf(result)),
        bars("bar", base, boxes),
        line("axis", [0, base], [innerWidth, base]),
        layout !== TINY && axis.map((value) => text("tick note", x(value), base + 19, value)),
        aim !== false && h("path.aim", { d: `M${aim} ${base}l-5 8h10z` }),
        own !== null && [
          line("own", [x(own), top - 4], [x(own), base]),
          h("circle.point.main", { cx: x(own), cy: top - 4, r: 3.5 }),
          text("own end", innerWidth, 14, t("charts.you", { pick: figure(own) })),
        ],
      );
    });
  };
}

/** @param {ClassResult} result */
function factsOf(result) {
  if (result.pick_count === 0) return t("charts.nobodyPicked");
  const average = figure(result.average);
  if (hasGroups(result)) return t("charts.averageOnly", { average });
  return t("charts.averageAndTarget", { average, target: figure(result.target) });
}

/**
 * The share of the picks in each bar, and in one more for any beyond the axis.
 * @param {ClassResult} result
 * @param {number} zoom
 * @param {number} step
 */
function sharesOf(result, zoom, step) {
  const { counts, beyond } = barsOf(result, zoom, step);
  return [...counts, ...(beyond ? [beyond] : [])].map((count) => count / (result.pick_count || 1));
}

/**
 * The number of columns that makes the panels largest.
 * @param {number} panels
 * @param {number} width
 * @param {number} height
 */
function bestColumns(panels, width, height) {
  /** @param {number} columns */
  const size = (columns) =>
    Math.min(width / columns / BEST_ASPECT, height / Math.ceil(panels / columns));
  const choices = Array.from({ length: panels }, (_, index) => index + 1);
  return choices.reduce((best, columns) => (size(columns) > size(best) ? columns : best));
}
