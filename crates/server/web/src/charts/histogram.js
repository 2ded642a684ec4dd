// One round of a class: its picks as bars, its marks above, the levels of reasoning below.

import { h, render } from "../dom.js";
import { capital, figure, noun } from "../words.js";
import { bars, line, spread, svg, text, ticks } from "./chart.js";

/** @import { ClassResult, Drawing, Figures } from "../../types.js" */

// Where a bar for each number would be thinner, as on a phone, there is one for each five.
const THINNEST_BAR = 4.5;
// From its top. As a character it would send the browser looking for a font at the first reveal.
const STAR = "l5.3 16.3-13.9-10.1h17.2l-13.9 10.1z";

/**
 * The picks in bars of `step` numbers each, and those that lie beyond the axis.
 * @param {ClassResult} result
 * @param {number} zoom
 * @param {number} step
 */
export function barsOf({ histogram: picks }, zoom, step) {
  /** @param {number[]} counts */
  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const shown = picks.slice(0, zoom + 1);
  const counts = Array.from({ length: zoom / step + 1 }, (_, index) =>
    sum(shown.slice(index * step, (index + 1) * step)),
  );
  return { counts, beyond: sum(picks.slice(zoom + 1)) };
}

export const starIcon = () =>
  h("svg.icon", { viewBox: "0 0 18 17", "aria-hidden": "true" }, h("path", { d: `M9 0${STAR}` }));

/**
 * @param {ClassResult} result
 * @param {number | null} own
 * @returns {Drawing}
 */
export function histogram(result, own) {
  return (width, height) => {
    const { zoom } = result;
    const narrow = width < 560;
    const step = width / zoom < THINNEST_BAR ? 5 : 1;
    const { counts, beyond } = barsOf(result, zoom, step);
    const left = 34;
    const right = width - (beyond ? 44 : 12);
    const top = 58;
    const base = height - 78;
    const slot = (right - left) / counts.length;
    const tallest = Math.max(...counts, beyond, 2);
    const winningBars = result.winning_picks.map((value) => Math.floor(value / step));

    /** @param {number} value */
    const x = (value) =>
      value > zoom && beyond ? width - 18 : left + ((Math.min(value, zoom) + 0.5) / step) * slot;
    /** @param {number} count */
    const y = (count) => base - (count / tallest) * (base - top - 18);
    /** @param {number} index */
    const middle = (index) => left + (index + 0.5) * slot;

    // The last is for the picks beyond the axis.
    const boxes = [...counts, beyond].flatMap((count, index) => {
      if (count === 0) return [];
      const isExtra = index === counts.length;
      const size = Math.min(slot * 0.84, isExtra ? 24 : 90);
      const start = (isExtra ? x(zoom + 1) : middle(index)) - size / 2;
      const won = winningBars.includes(index);
      return { x: start, width: size, height: Math.max(base - y(count), 2), won };
    });
    const winning = boxes.filter((box) => box.won);
    const others = boxes.filter((box) => !box.won);
    const grid = ticks(tallest, (base - top) / 44).map((count) => [
      line(count ? "grid" : "axis", [left, y(count)], [width, y(count)]),
      text("tick end", left - 6, y(count) + 4, count),
    ]);
    const axis = ticks(zoom, narrow ? 5 : 10).map((value) =>
      text("tick", x(value), base + 18, value),
    );
    const stars = winningBars.map((index) =>
      h("path.star", { d: `M${middle(index)} ${y(counts[index] ?? 0) - 21}${STAR}` }),
    );
    return [
      h("g", grid, axis, text("tick start", 0, top - 2, "picks")),
      beyond > 0 && text("tick", x(zoom + 1), base + 18, `>${zoom}`),
      h("g.bars", bars("bar", base, others), bars("bar won", base, winning)),
      h("g.marks", marks(result, own, x, width, base), stars),
      h("g.marks", levels(result, x, width, base)),
    ];
  };
}

/**
 * Draws a made-up round out of sight, since a browser's first chart takes it much the longest.
 * It has a real chart's scale, as a browser prepares a font anew for each size.
 */
export function warmUp() {
  const sample = {
    zoom: 100,
    histogram: Array(101).fill(1),
    winning_picks: [33],
    average: 50,
    target: 33.3,
    fraction: [2, 3],
    statistic: "mean",
    levels: [{ level: 0, value: 50, percent: 100 }],
  };
  const holder = Object.assign(document.createElement("div"), { className: "unseen" });
  document.body.append(holder);
  const drawing = histogram(/** @type {ClassResult} */ (sample), 1);
  render(holder, h("div", { style: "width: 40em" }, svg(640, 300, drawing(640, 300))));
  holder.getBoundingClientRect();
  holder.remove();
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 * @param {(value: number) => number} x
 * @param {number} width
 * @param {number} base
 */
function marks(result, own, x, width, base) {
  const all = [
    { name: "Target", value: result.target, style: "target" },
    { name: "Average", value: result.average, style: "average" },
    { name: "You", value: own, style: "own" },
  ];
  if (result.statistic !== "mean") {
    all.push({ name: capital(noun(result.statistic)), value: result.basis, style: "average" });
  }
  const placed = all.flatMap((mark) => (mark.value === null ? [] : { ...mark, x: x(mark.value) }));
  return spread(placed, Math.min(72, width / 4), 32, width - 32).map((mark) => [
    line(mark.style, [mark.place, 39], [mark.x, 52], [mark.x, base]),
    text(mark.style, mark.place, 13, mark.name),
    text(`${mark.style} value`, mark.place, 33, figure(mark.value)),
  ]);
}

/**
 * @param {ClassResult} result
 * @param {(value: number) => number} x
 * @param {number} width
 * @param {number} base
 */
function levels(result, x, width, base) {
  if (result.pick_count === 0) return null;
  const narrow = width < 560;
  const gap = narrow ? 62 : 124;
  // From the deepest, so that levels which coincide at 0 stay in their order.
  const deepestFirst = result.fraction[0] < result.fraction[1];
  const placed = result.levels.map((level) => ({ ...level, x: x(level.value) }));
  if (deepestFirst) placed.reverse();
  return spread(placed, gap, gap / 2, width - gap / 2).map((level) => [
    level.value <= result.zoom && [
      line("leader", [level.x, base + 24], [level.x, base + 29], [level.place, base + 39]),
      h("circle.pin", { cx: level.x, cy: base + 25, r: 2.5 }),
    ],
    text(
      "tick",
      level.place,
      base + 53,
      `Level ${level.level}${narrow ? "" : ` · ${figure(level.value)}`}`,
    ),
    text("share", level.place, base + 72, `${level.percent}%${narrow ? "" : " nearest"}`),
  ]);
}

/**
 * @param {ClassResult} result
 * @returns {Figures}
 */
export function levelFigures({ levels }) {
  return {
    caption: "Levels of reasoning: each is the best answer to the one before",
    head: ["Level", "Picks", "Nearest to it"],
    rows: levels.map(({ level, value, percent }) => [level, figure(value), `${percent}%`]),
  };
}

/**
 * @param {ClassResult} result
 * @returns {Figures}
 */
export function pickFigures({ histogram: counts, places }) {
  const rows = counts.flatMap((count, pick) => (count ? [[pick, count, places[pick] ?? 0]] : []));
  return { caption: "All picks", head: ["Pick", "Students", "Place"], rows };
}
