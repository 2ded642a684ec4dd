// Figures by round, as lines.

import { h } from "../dom.js";
import { figure, ruleText } from "../words.js";
import { line, text, ticks } from "./chart.js";

/** @import { Drawing, Figures, RoundSummary, Line } from "../../types.js" */

const AXIS_ENDS = [5, 10, 20, 30, 40, 50, 60, 80, 100, 120, 140, 160];
const LETTER_WIDTH = 7.4;
// The room that a value's label needs beside its neighbour's.
const LABEL_WIDTH = 54;

/** @param {RoundSummary[]} rounds */
export const averagesOf = (rounds) => rounds.map(({ average }) => average);

/** @param {(number | null)[]} guesses */
const hasAny = (guesses) => guesses.some((guess) => guess !== null);

/**
 * One class, and the reader's own picks in it.
 * @param {RoundSummary[]} rounds
 * @param {(number | null)[]} guesses
 * @param {(number | null)[]} equilibria
 */
export function trendOf(rounds, guesses, equilibria) {
  const series = [
    { label: "Target", style: "aim", values: rounds.map(({ target }) => target) },
    ...(hasAny(guesses) ? [{ label: "You", style: "other", values: guesses }] : []),
    { label: "Average", style: "main", values: averagesOf(rounds) },
  ];
  return trend(series, equilibria);
}

/**
 * @param {Line[]} series the last is drawn on top, with its values
 * @param {(number | null)[]} equilibria
 * @returns {Drawing}
 */
export function trend(series, equilibria) {
  return (width, height) => {
    const limit = hasAny(equilibria)
      ? [{ label: "Equilibrium", style: "limit", values: equilibria }]
      : [];
    const all = [...limit, ...series];
    const length = Math.max(...series.map(({ values }) => values.length));
    const highest = Math.max(...all.flatMap(({ values }) => values.map((value) => value ?? 0)));
    const end = AXIS_ENDS.find((value) => highest <= value) ?? 200;
    const key = legend(all, width);
    const left = 34;
    const top = key.height + 26;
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
    const axis = numbers.map((round) => text("tick", x(round - 1), base + 20, round));
    const limits = runs(equilibria, (a, b) => a === b).map((run) => {
      const points = run.flatMap(({ index, value }) =>
        [-0.5, 0.5].map((side) => [x(index + side), y(value)]),
      );
      return line("series limit", ...points);
    });
    const lines = series.map(({ style, values }) =>
      runs(values, () => true).map((run) =>
        line(`series ${style}`, ...run.map(({ index, value }) => [x(index), y(value)])),
      ),
    );
    const points = series.map(({ style, values }) => {
      const r = Math.min(style === "main" ? 5.5 : 3.5, slot / 4);
      return values.map(
        (value, index) =>
          value !== null && h("circle.point", { class: style, cx: x(index), cy: y(value), r }),
      );
    });
    const labels = (series.at(-1)?.values ?? []).map((value, index) => {
      if (value === null || (slot < LABEL_WIDTH && index > 0)) return null;
      // The ends are labelled from the side, where no other line is.
      const side = Number(index === length - 1) - Number(index === 0);
      if (side !== 0 && slot > 2.2 * LABEL_WIDTH) {
        return valueLabel(x(index) + side * 0.6 * LABEL_WIDTH, y(value) + 6, figure(value));
      }
      return valueLabel(Math.max(x(index), left + LABEL_WIDTH / 2), y(value) - 14, figure(value));
    });
    return [
      key.view,
      grid,
      axis,
      text("tick", (left + width) / 2, base + 39, "Round"),
      limits,
      lines,
      points.slice(0, -1),
      labels,
      points.at(-1),
    ];
  };
}

/**
 * On a patch of background, so that no line runs through it.
 * @param {number} x
 * @param {number} y
 * @param {string} value
 */
function valueLabel(x, y, value) {
  const width = value.length * 9.5 + 4;
  const patch = h("rect.patch", { x: x - width / 2, y: y - 15, width, height: 18, rx: 4 });
  return [patch, text("value own", x, y, value)];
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
    found.at(-1)?.push({ index, value });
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
  const view = [...styles].reverse().map(([name, style]) => {
    const size = 52 + name.length * LETTER_WIDTH;
    if (x > 0 && x + size > width) {
      x = 0;
      y += 22;
    }
    const entry = [
      line(`series ${style}`, [x, y - 5], [x + 26, y - 5]),
      text("start", x + 32, y, name),
    ];
    x += size;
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
  const own = hasAny(guesses);
  const rows = rounds.map((round, index) => [
    round.round,
    ruleText(round),
    figure(round.average),
    figure(round.target),
    ...(own ? [figure(guesses[index])] : []),
  ]);
  return {
    caption: "The rounds",
    head: ["Round", "Rule", "Average", "Target", ...(own ? ["You"] : [])],
    rows,
  };
}
