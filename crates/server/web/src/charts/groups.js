// How the groups of one round differ: a row for each while they fit, and otherwise a dot.

import "./more-charts.css";
import { h } from "../dom.js";
import { exact, figure, t } from "../words.js";
import { line, spread, text, ticks } from "./chart.js";
import { textWidth } from "./measure.js";

/** @import { ClassResult, Drawing, Figures, GroupSummary } from "../../types.js" */

const HEAD = 22;
const LOWEST_ROW = 22;
const HIGHEST_ROW = 120;
// Where there is less room, the figures stand alone.
const SHORTEST_BARS = 36;
const DOT_SIZES = [22, 18, 14, 12, 10, 8, 6, 4];

/** @param {number} group */
export const groupName = (group) => t("charts.groups.numbered", { group });

/**
 * @param {ClassResult} result
 * @returns {Drawing}
 */
export function groupSpread({ groups = [] }) {
  return (width, height) => {
    const fitsInRows = HEAD + groups.length * LOWEST_ROW <= height;
    return (fitsInRows ? rows : dots)(groups, width, height);
  };
}

/**
 * Each group's average as a bar, with a line at its target.
 * @param {GroupSummary[]} groups
 * @param {number} width
 * @param {number} height
 */
function rows(groups, width, height) {
  const [targetName, averageName] = [t("histogram.target"), t("histogram.mean")];
  const left = Math.max(...groups.map(({ group }) => textWidth(groupName(group)))) + 10;
  const averageEnd = width - Math.max(textWidth(targetName), 52) - 12;
  const length = averageEnd - 62 - left;
  const end = Math.max(...groups.flatMap(({ average, target }) => [average, target]), 1);
  const pitch = Math.min((height - HEAD) / groups.length, HIGHEST_ROW);
  const thickness = Math.min(pitch * 0.56, 48);
  const lines = groups.map(({ group, average, target }, index) => {
    const y = HEAD + (index + 0.5) * pitch;
    const bar = { x: left, y: y - thickness / 2, height: thickness, rx: 3 };
    const aim = left + (target / end) * length;
    return [
      text("start", 0, y + 5, groupName(group)),
      length > SHORTEST_BARS && [
        h("rect.bar", { ...bar, width: Math.max((average / end) * length, 2) }),
        line("target thick", [aim, y - thickness * 0.75], [aim, y + thickness * 0.75]),
      ],
      text("value end", averageEnd, y + 6, figure(average)),
      text("value end target", width, y + 6, figure(target)),
    ];
  });
  return [
    text("end", averageEnd, 13, averageName),
    text("end target", width, 13, targetName),
    lines,
  ];
}

/**
 * The targets as piles of dots, with the lowest and the highest named.
 * @param {GroupSummary[]} groups
 * @param {number} width
 * @param {number} height
 */
function dots(groups, width, height) {
  const sorted = [...groups].sort((a, b) => a.target - b.target);
  const extremes = sorted.filter((_, index) => index === 0 || index === sorted.length - 1);
  const end = Math.max(...extremes.map(({ target }) => Math.ceil(target / 5) * 5), 5);
  const top = 50;
  const base = height - 44;
  /** @param {number} value */
  const x = (value) => 16 + (value / end) * (width - 32);

  const places = sorted.map(({ target }) => x(target));
  const size = DOT_SIZES.find((each) => tallest(piles(places, each)) * each <= base - top) ?? 4;
  const all = piles(places, size);
  // Groups that all agree make one pile, whose dots then overlap.
  const rise = Math.min(size, (base - top) / tallest(all));
  const circles = [...all].map(([cx, count]) =>
    Array.from({ length: count }, (_, index) =>
      h("circle.point.aim", { cx, cy: base - size / 2 - index * rise, r: size * 0.44 }),
    ),
  );
  const placed = extremes.map((group) => ({ ...group, x: x(group.target) }));
  const room = Math.max(...placed.map(({ group }) => textWidth(groupName(group)))) + 12;
  const labels = spread(placed, room, room / 2, width - room / 2).map((label) => [
    line("leader", [label.place, 39], [label.x, top], [label.x, base]),
    text("tick", label.place, 13, groupName(label.group)),
    text("value target", label.place, 33, figure(label.target)),
  ]);
  return [
    line("axis", [0, base], [width, base]),
    ticks(end, width / 50).map((value) => text("tick", x(value), base + 18, value)),
    text("tick", width / 2, height - 4, t("charts.groups.dots")),
    labels,
    circles,
  ];
}

/**
 * How many dots stand at each place, when places are `size` apart.
 * @param {number[]} places
 * @param {number} size
 */
function piles(places, size) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const place of places) {
    const nearest = Math.round(place / size) * size;
    counts.set(nearest, (counts.get(nearest) ?? 0) + 1);
  }
  return counts;
}

/** @param {Map<number, number>} counts */
const tallest = (counts) => Math.max(...counts.values());

/** @param {ClassResult} result */
export function groupsText({ groups = [] }) {
  const targets = groups.map(({ target }) => target);
  const [lowest, highest] = [Math.min(...targets), Math.max(...targets)].map(figure);
  return t("charts.groups.range", { lowest, highest });
}

/**
 * @param {ClassResult} result
 * @returns {Figures}
 */
export function groupFigures({ groups = [] }) {
  return {
    caption: t("charts.groups.caption"),
    head: [
      t("charts.groups.group"),
      t("histogram.picks"),
      t("histogram.mean"),
      t("histogram.target"),
    ],
    rows: groups.map(({ group, pick_count, average, target }) => [
      exact(group),
      exact(pick_count),
      figure(average),
      figure(target),
    ]),
  };
}
