// Every round of a lesson as a small histogram, all on one scale.

import { h } from "../dom.js";
import { figure } from "../words.js";
import { bars, line, text, ticks } from "./chart.js";
import { barsOf } from "./histogram.js";

/** @import { ClassResult, Drawing } from "../../types.js" */

const BARS = 20;
const BEST_ASPECT = 1.35;

/**
 * @param {ClassResult[]} rounds
 * @param {number} zoom
 * @returns {Drawing}
 */
export function roundsSideBySide(rounds, zoom) {
  return (width, height) => {
    const step = Math.max(zoom / BARS, 1);
    const panels = rounds.map((result) => ({ result, shares: shares(result, zoom, step) }));
    const tallest = Math.max(...panels.flatMap((panel) => panel.shares), 0.01);
    const columns = bestColumns(rounds.length, width, height);
    const cellWidth = width / columns;
    const cellHeight = height / Math.ceil(rounds.length / columns);
    const roomy = cellWidth > 200;
    const innerWidth = cellWidth - (roomy ? 24 : 12);
    const top = roomy ? 46 : 6;
    const base = cellHeight - (roomy ? 54 : 14);
    const barCount = Math.max(...panels.map((panel) => panel.shares.length));
    const slot = innerWidth / barCount;
    /** @param {number} value */
    const x = (value) => ((value + 0.5) / step) * slot;

    return panels.map(({ result, shares: own }, index) => {
      const boxes = own.flatMap((share, at) => {
        const tall = Math.max((share / tallest) * (base - top), 1);
        return share > 0 ? { x: at * slot, width: slot * 0.86, height: tall } : [];
      });
      const { round, average, target } = result;
      const facts =
        target === null ? "Nobody picked" : `Average ${figure(average)} · target ${figure(target)}`;
      const aim = target !== null && x(Math.min(target, zoom));
      const corner = [(index % columns) * cellWidth, Math.floor(index / columns) * cellHeight];
      const details = [
        text("value start", 0, 14, `Round ${round}`),
        text("tick start", 0, 34, facts),
        ticks(zoom, 5).map((value) => text("tick note", x(value), base + 22, value)),
      ];
      return h(
        "g",
        { transform: `translate(${corner.join(" ")})` },
        bars("bar", base, boxes),
        line("axis", [0, base], [innerWidth, base]),
        aim !== false &&
          h("polygon.aim", {
            points: `${aim},${base} ${aim - 5},${base + 9} ${aim + 5},${base + 9}`,
          }),
        roomy ? details : text("share", innerWidth / 2, 18, round),
      );
    });
  };
}

/**
 * The share of the picks in each bar, and in one more for any beyond the axis.
 * @param {ClassResult} result
 * @param {number} zoom
 * @param {number} step
 */
function shares(result, zoom, step) {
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
