// One round of a class: its picks as bars, its marks above, any levels of reasoning below.

import { h } from "../dom.js";
import { exact, figure, percent, t } from "../words.js";
import { bars, hasGroups, line, spread, text, ticks } from "./chart.js";

/** @import { ClassResult, Drawing, Figures } from "../../types.js" */

// Where a bar for each number would be thinner, as on a phone, there is one for each five.
const THINNEST_BAR = 4;
const NARROW = 560;
const LETTER_WIDTH = 8;
const BOLD_LETTER_WIDTH = 9;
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
 * Where things go. Each column holds the picks that are nearest to the numbers `from` to `to`.
 * @param {ClassResult} result
 * @param {number} width
 * @param {number} height
 */
export function layoutOf(result, width, height) {
  const { zoom } = result;
  const step = width / zoom < THINNEST_BAR ? 5 : 1;
  const { counts, beyond } = barsOf(result, zoom, step);
  const tallest = Math.max(...counts, beyond, 2);
  const left = 12 + exact(tallest).length * LETTER_WIDTH;
  const slot = (width - (beyond ? 44 : 12) - left) / counts.length;
  const base = height - 24 - (result.levels.length > 0 ? 54 : 0) - (step > 1 ? 20 : 0);

  /** @param {number} value */
  const x = (value) =>
    value >= zoom + 0.5 && beyond
      ? width - 18
      : left + ((Math.min(value, zoom) + 0.5) / step) * slot;
  const columns = counts.map((count, index) => {
    const from = index * step;
    const to = Math.min(from + step - 1, zoom);
    return { count, from, to, x: left + index * slot, width: slot };
  });
  if (beyond) columns.push({ count: beyond, from: zoom + 1, to: 100, x: width - 30, width: 24 });
  return { step, beyond, tallest, left, base, x, columns: columns.filter(({ count }) => count) };
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 * @returns {Drawing}
 */
export function histogram(result, own) {
  return (width, height) => {
    const { zoom } = result;
    const { step, beyond, tallest, left, base, x, columns } = layoutOf(result, width, height);
    const top = 76;
    /** @param {number} count */
    const y = (count) => base - (count / tallest) * (base - top);

    const boxes = columns.map((column) => {
      const size = Math.min(column.width * 0.84, 90);
      const start = column.x + (column.width - size) / 2;
      const won = result.winning_picks.some(
        (pick) => pick >= column.from - 0.5 && pick < column.to + 0.5,
      );
      return { x: start, width: size, height: Math.max(base - y(column.count), 2), won };
    });
    const winning = boxes.filter((box) => box.won);
    const others = boxes.filter((box) => !box.won);
    const grid = ticks(tallest, (base - top) / 36).map((count) => [
      line(count ? "grid" : "axis", [left, y(count)], [width, y(count)]),
      text("tick end", left - 6, y(count) + 4, count),
    ]);
    const axis = ticks(zoom, width < NARROW ? 5 : 10).map((value) =>
      text("tick", x(value), base + 18, value),
    );
    const stars = winning.map((box) =>
      h("path.star", { d: `M${box.x + box.width / 2} ${base - box.height - 21}${STAR}` }),
    );
    // The axis's name goes to the other side if a mark's line would cross it, and none does there.
    const name = t("histogram.picks");
    const room = Math.max(60, name.length * LETTER_WIDTH);
    const lines = [result.target, result.average, result.basis, own].flatMap((value) =>
      value === null ? [] : x(value),
    );
    const isCrossed = Math.min(...lines) < room && Math.max(...lines) < width - room;
    return [
      h(
        "g",
        grid,
        axis,
        text(`tick ${isCrossed ? "end" : "start"}`, isCrossed ? width : 0, top - 16, name),
      ),
      beyond > 0 && text("tick", width - 18, base + 18, `>${exact(zoom)}`),
      step > 1 && text("tick", width / 2, height - 4, t("histogram.joined")),
      h("g.bars", bars("bar", base, others), bars("bar won", base, winning)),
      h("g.marks", marks(result, own, x, width, base), stars, levels(result, x, width, base)),
    ];
  };
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 * @param {(value: number) => number} x
 * @param {number} width
 * @param {number} base
 */
function marks(result, own, x, width, base) {
  const { statistic, target, average, basis } = result;
  const all = [
    { name: t("histogram.target"), value: hasGroups(result) ? null : target, style: "target" },
    { name: t("histogram.mean"), value: average, style: "average" },
    {
      name: t(statistic === "median" ? "histogram.median" : "histogram.maximum"),
      value: statistic === "mean" ? null : basis,
      style: "average",
    },
    { name: t("histogram.you"), value: own, style: "own" },
  ];
  const placed = all.flatMap((mark) => (mark.value === null ? [] : { ...mark, x: x(mark.value) }));
  const room = Math.max(72, ...placed.map(({ name }) => name.length * LETTER_WIDTH));
  const gap = Math.min(room, width / placed.length);
  return spread(placed, gap, gap / 2, width - gap / 2).map((mark) => [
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
  const narrow = width < NARROW;
  const longest = t("histogram.nearest", { share: percent(100) }).length * BOLD_LETTER_WIDTH;
  const gap = Math.min(width / 4, narrow ? 72 : Math.max(140, longest));
  // From the deepest, so that levels which coincide at 0 stay in their order.
  const deepestFirst = result.fraction[0] < result.fraction[1];
  const placed = result.levels.map((level) => ({ ...level, x: x(level.value) }));
  if (deepestFirst) placed.reverse();
  return spread(placed, gap, gap / 2, width - gap / 2).map(({ level, value, place, ...rest }) => {
    const name = t(narrow ? "histogram.level" : "histogram.levelAt", {
      level,
      value: figure(value),
    });
    const share = percent(rest.percent);
    return [
      value <= result.zoom && [
        line("leader", [rest.x, base + 24], [rest.x, base + 29], [place, base + 39]),
        h("circle.pin", { cx: rest.x, cy: base + 25, r: 2.5 }),
      ],
      text("tick", place, base + 53, name),
      text("share", place, base + 72, narrow ? share : t("histogram.nearest", { share })),
    ];
  });
}

/**
 * The chart's figures as tables.
 * @param {ClassResult} result
 */
export const resultFigures = (result) =>
  result.levels.length > 0 ? [levelFigures(result), pickFigures(result)] : [pickFigures(result)];

/**
 * @param {ClassResult} result
 * @returns {Figures}
 */
function levelFigures({ levels }) {
  return {
    caption: t("histogram.levels.caption"),
    head: [t("histogram.levels.level"), t("histogram.levels.value"), t("histogram.levels.share")],
    rows: levels.map((it) => [exact(it.level), figure(it.value), percent(it.percent)]),
  };
}

/**
 * @param {ClassResult} result
 * @returns {Figures}
 */
function pickFigures(result) {
  const { places } = result;
  // A whole number has no one place if picks had decimals, or each group had its own target.
  const columns = places.length > 0 && !hasGroups(result) ? 3 : 2;
  const head = [t("histogram.all.pick"), t("histogram.all.students"), t("histogram.all.place")];
  return {
    caption: t(places.length > 0 ? "histogram.all.caption" : "histogram.all.rounded"),
    head: head.slice(0, columns),
    rows: result.histogram.flatMap((count, pick) =>
      count ? [[pick, count, places[pick]].slice(0, columns).map(exact)] : [],
    ),
  };
}
