// Figures by round, as lines.

import "./more-charts.css";
import { h } from "../dom.js";
import { exact, figure, ruleText, t } from "../words.js";
import { hasGroups, line, spread, text, ticks } from "./chart.js";
import { groupName } from "./groups.js";
import { shorten, textWidth } from "./measure.js";

/** @import { ClassResult, Drawing, Figures, Line, RoundSummary } from "../../types.js" */

const AXIS_ENDS = [5, 10, 20, 30, 40, 50, 60, 80, 100, 120, 140, 160];
// The room that a value's label needs beside its neighbour's.
const LABEL_WIDTH = 54;
// With more groups than this, their lines are faint, so that the others show through.
const FEW_GROUPS = 12;

/** @param {RoundSummary[]} rounds */
export const averagesOf = (rounds) => rounds.map(({ average }) => average);

/** @param {(number | null)[]} values */
export const hasAny = (values) => values.some((value) => value !== null);

/**
 * With a star if the round was reopened.
 * @param {RoundSummary} summary
 */
export const roundNumber = ({ round, reopened }) => exact(round) + (reopened ? "*" : "");

/**
 * Each group's average by round.
 * @param {ClassResult[]} rounds
 * @returns {Line[]}
 */
export function groupLines(rounds) {
  if (!rounds.some(hasGroups)) return [];
  const byRound = rounds.map(
    ({ groups = [] }) => new Map(groups.map((it) => [it.group, it.average])),
  );
  const numbers = [...new Set(byRound.flatMap((averages) => [...averages.keys()]))];
  return numbers
    .sort((a, b) => a - b)
    .map((group) => ({
      label: groupName(group),
      legend: t("charts.eachGroup"),
      style: numbers.length > FEW_GROUPS ? "group faint" : "group",
      values: byRound.map((averages) => averages.get(group) ?? null),
    }));
}

/**
 * One class, and the reader's own picks in it.
 * @param {RoundSummary[]} rounds
 * @param {(number | null)[]} guesses
 * @param {(number | null)[]} equilibria
 * @param {Line[]} [groups] take the place of the target, of which each group has its own
 */
export function trendOf(rounds, guesses, equilibria, groups = []) {
  const targets = rounds.map(({ target }) => target);
  /** @type {Line[]} */
  const series = [
    ...(groups.length ? groups : [{ label: t("histogram.target"), style: "aim", values: targets }]),
    ...(hasAny(guesses) ? [{ label: t("histogram.you"), style: "other", values: guesses }] : []),
    { label: t("histogram.mean"), style: "main", values: averagesOf(rounds), shows: "all" },
  ];
  return trend(t("histogram.all.pick"), series, rounds, equilibria);
}

/**
 * @param {string} quantity what the vertical axis measures
 * @param {Line[]} series the last is drawn on top
 * @param {RoundSummary[]} rounds
 * @param {(number | null)[]} equilibria
 * @returns {Drawing}
 */
export function trend(quantity, series, rounds, equilibria) {
  return (width, height) => {
    const limit = { label: t("charts.equilibrium"), style: "limit", values: equilibria };
    const all = hasAny(equilibria) ? [limit, ...series] : series;
    const length = Math.max(...series.map(({ values }) => values.length));
    const highest = Math.max(...all.flatMap(({ values }) => values.map((value) => value ?? 0)));
    const end = AXIS_ENDS.find((value) => highest <= value) ?? 200;
    const key = legend(all, width);
    const left = 34;
    const top = key.height + 36;
    const base = height - 42;
    const slot = (width - left) / length;
    /** @param {number} index */
    const x = (index) => left + (index + 0.5) * slot;
    /** @param {number} value */
    const y = (value) => base - (value / end) * (base - top);

    const grid = ticks(end, (base - top) / 36).map((value) => [
      line(value ? "grid" : "axis", [left, y(value)], [width, y(value)]),
      text("tick end", left - 6, y(value) + 4, value),
    ]);
    const numbers = ticks(length, (width - left) / 36).filter(Boolean);
    const axis = numbers.map((round) => {
      const summary = rounds[round - 1];
      return text("tick", x(round - 1), base + 20, summary ? roundNumber(summary) : round);
    });
    const limits = runs(equilibria, (a, b) => a === b).map((run) => {
      const points = run.flatMap(({ index, value }) =>
        [-0.5, 0.5].map((side) => [x(index + side), y(value)]),
      );
      return line("series limit", ...points);
    });
    const lines = series.map(({ style, values }) =>
      runs(values, () => true).map((run) => {
        const points = run.map(({ index, value }) => [x(index), y(value)]);
        const r = Math.min(style === "main" ? 5.5 : 3.5, slot / 4);
        const hasDots = !style.startsWith("group") || run.length === 1;
        const dots =
          hasDots && points.map(([cx, cy]) => h("circle.point", { class: style, cx, cy, r }));
        return [line(`series ${style}`, ...points), dots];
      }),
    );
    return [
      key.view,
      text("tick start", 0, top - 14, quantity),
      grid,
      axis,
      text("tick", (left + width) / 2, base + 39, t("charts.round")),
      limits,
      lines,
      Array.from({ length }, (_, index) =>
        valuesAt(index, series, { x, y, slot, top, base, length }),
      ),
    ];
  };
}

/**
 * The values of one round. Those of the first and the last stand at the side, where no line is.
 * @param {number} index
 * @param {Line[]} series
 * @param {{ x(index: number): number, y(value: number): number, slot: number, top: number, base: number, length: number }} plot
 */
function valuesAt(index, series, { x, y, slot, top, base, length }) {
  const side = Number(index === length - 1) - Number(index === 0);
  const isAtSide = side !== 0 && slot > 2.2 * LABEL_WIDTH;
  if (index % Math.ceil(LABEL_WIDTH / slot) !== 0) return null;
  const shown = series.flatMap(({ values, style, shows }) => {
    const value = values[index] ?? null;
    const isShown = shows === "all" || (shows === "ends" && isAtSide);
    // `spread` calls its one direction `x`.
    return value !== null && isShown ? { value, style, x: y(value) } : [];
  });
  if (isAtSide) {
    const across = x(index) + side * 0.65 * LABEL_WIDTH;
    return spread(shown, 17, top, base - 10).map((it) => valueLabel(across, it.place + 6, it));
  }
  const across = Math.max(x(index), 34 + LABEL_WIDTH / 2);
  const [higher, lower] = shown.sort((a, b) => b.value - a.value);
  if (!higher) return null;
  const below = lower && Math.min(lower.x + 25, base - 3);
  const above = Math.min(higher.x - 12, (below ?? base) - 18);
  return [valueLabel(across, above, higher), lower && below && valueLabel(across, below, lower)];
}

/**
 * On a patch of background, so that no line runs through it.
 * @param {number} x
 * @param {number} y
 * @param {{ value: number, style: string }} label
 */
function valueLabel(x, y, { value, style }) {
  const classes = { main: "value own", other: "value" }[style] ?? "tick";
  const width = textWidth(figure(value), 17, "bold") + 4;
  const patch = h("rect.patch", { x: x - width / 2, y: y - 14, width, height: 16, rx: 4 });
  return [patch, text(classes, x, y, figure(value))];
}

/**
 * The unbroken stretches of a series.
 * @param {(number | null)[]} values
 * @param {(before: number, value: number) => boolean} continues
 */
function runs(values, continues) {
  /** @type {{ index: number, value: number }[][]} */
  const found = [];
  values.forEach((value, index) => {
    if (value === null) return;
    const before = values[index - 1] ?? null;
    if (before === null || !continues(before, value)) found.push([]);
    found[found.length - 1]?.push({ index, value });
  });
  return found;
}

/**
 * @param {Line[]} series
 * @param {number} width
 */
function legend(series, width) {
  const styles = new Map(series.map(({ label, legend: name = label, style }) => [name, style]));
  let x = 0;
  let y = 14;
  const view = [...styles].reverse().map(([fullName, style]) => {
    const name = shorten(fullName, width - 32);
    const size = 32 + textWidth(name);
    if (x > 0 && x + size > width) {
      x = 0;
      y += 20;
    }
    const entry = [
      line(`series ${style.replace("faint", "")}`, [x, y - 5], [x + 26, y - 5]),
      text("start", x + 32, y, name),
    ];
    x += size + 18;
    return entry;
  });
  return { view, height: y + 6 };
}

/**
 * @param {RoundSummary[]} rounds
 * @param {(number | null)[]} guesses
 * @returns {Figures}
 */
export function trendFigures(rounds, guesses) {
  const head = [t("charts.round"), t("charts.rule"), t("histogram.mean"), t("histogram.target")];
  const rows = rounds.map((summary, index) => [
    summary.reopened ? t("charts.reopened", { round: summary.round }) : exact(summary.round),
    ruleText(summary),
    figure(summary.average),
    // Groups together have no target that anyone aimed at.
    figure(hasGroups(/** @type {ClassResult} */ (summary)) ? null : summary.target),
    ...(hasAny(guesses) ? [exact(guesses[index])] : []),
  ]);
  if (hasAny(guesses)) head.push(t("histogram.you"));
  return { caption: t("charts.rounds"), head, rows };
}

/**
 * A row for each line, and a column for each round.
 * @param {string} caption
 * @param {Line[]} series
 * @returns {Figures}
 */
export function lineFigures(caption, series) {
  const length = Math.max(...series.map(({ values }) => values.length));
  const indexes = Array.from({ length }, (_, index) => index);
  return {
    caption,
    head: [t("charts.round"), ...indexes.map((index) => exact(index + 1))],
    rows: series.map(({ label, values }) => [label, ...indexes.map((at) => figure(values[at]))]),
  };
}
