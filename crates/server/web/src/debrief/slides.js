// Which pictures a debrief has, and what is said with each.

import { comparisonBars } from "../charts/comparison.js";
import { histogram, levelFigures, pickFigures } from "../charts/histogram.js";
import { roundsSideBySide } from "../charts/rounds.js";
import { averagesOf, trend, trendFigures, trendOf } from "../charts/trend.js";
import { capital, count, figure, ruleText, targetText, winningText } from "../words.js";
import { dateText } from "./classes.js";

/** @import { ClassResult, Comparison, Debrief, RoundSummary, Line, Slide } from "../../types.js" */

/**
 * @param {Debrief} debrief
 * @param {Debrief | null} other an earlier class to set beside it
 * @returns {Slide[]}
 */
export function slidesOf(debrief, other) {
  const { rounds, guesses } = debrief;
  if (rounds.length === 0) return [emptySlide(debrief)];
  return [
    ...rounds.map((result, index) => roundSlide(result, guesses[index] ?? null)),
    ...(rounds.length > 1 ? lessonSlides(debrief) : []),
    ...firstRoundSlides(debrief, other),
    ...byRoundSlides(debrief, other),
  ];
}

/**
 * @param {Debrief} debrief
 * @returns {Slide}
 */
function emptySlide({ student_count }) {
  const subtitle = `${count(student_count, "student")} joined.`;
  return {
    id: "none",
    section: "Rounds",
    title: "No round was played",
    subtitle,
    notes: [],
    draw: () => null,
    figures: [],
  };
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 * @returns {Slide}
 */
function roundSlide(result, own) {
  const { round, pick_count: picks, levels } = result;
  const outcome = `${capital(targetText(result))}. ${count(picks, "pick")}; ${winningText(result)}.`;
  const note = `Level 0 picks ${figure(levels[0]?.value)}, and each further level gives the best answer to the one before (Nagel, 1995).`;
  return {
    id: `round ${round}`,
    section: "Rounds",
    title: picks ? `Round ${round}: the target was ${figure(result.target)}` : `Round ${round}`,
    subtitle: picks ? outcome : "Nobody picked.",
    notes: picks ? [note] : [],
    draw: histogram(result, own),
    figures: [levelFigures(result), pickFigures(result)],
  };
}

/**
 * Each run of rounds that share a rule.
 * @param {RoundSummary[]} rounds
 */
function rulesText(rounds) {
  const starts = rounds.filter((round, index) => {
    const before = rounds[index - 1];
    return !before || ruleText(before) !== ruleText(round);
  });
  if (starts.length > 4) return "The rule changed often; see the figures.";
  const parts = starts.map(
    (start) => ruleText(start) + (starts.length > 1 ? ` from round ${start.round}` : ""),
  );
  return `The target was ${parts.join(", then ")}.`;
}

/**
 * @param {Debrief} debrief
 * @returns {Slide[]}
 */
function lessonSlides({ rounds, guesses, zoom, equilibria }) {
  const figures = [trendFigures(rounds, guesses)];
  const subtitle = rulesText(rounds);
  const averages = rounds.flatMap(({ average }) => average ?? []);
  const hasOneRule = new Set(rounds.map(ruleText)).size === 1;
  const journey = `The average went from ${figure(averages[0])} to ${figure(averages.at(-1))}`;
  return [
    {
      id: "all rounds",
      section: "All rounds",
      title: `${count(rounds.length, "round")} side by side`,
      subtitle,
      notes: [
        `Each chart runs from 0 to ${zoom}${zoom < 100 ? ", with one more bar for higher picks" : ""}. Bars are shares of the round’s picks, on one scale. ▲ marks the target.`,
      ],
      draw: roundsSideBySide(rounds, zoom),
      figures,
      phoneHeight: Math.max(22, rounds.length * 2.5),
    },
    {
      id: "trend",
      section: "Trend",
      title: averages.length > 1 && hasOneRule ? journey : "The average by round",
      subtitle,
      notes: ["The equilibrium is where the rule leads if everyone reasons without end."],
      draw: trendOf(rounds, guesses, equilibria),
      figures,
    },
  ];
}

/** @param {Comparison[]} studies */
const sources = (studies) => [...new Set(studies.map(({ source }) => `${source}.`))];

/** @param {Debrief} other */
const labelOf = (other) => `${other.name}, ${dateText(other)}`;

/**
 * One for each rule that has something to be compared with.
 * @param {Debrief} debrief
 * @param {Debrief | null} other
 * @returns {Slide[]}
 */
function firstRoundSlides({ rounds, published }, other) {
  return rounds.flatMap((result) => {
    const rule = ruleText(result);
    /** @param {ClassResult} round */
    const hasRule = (round) => ruleText(round) === rule && round.pick_count > 0;
    const studies = published.filter(
      (study) => !study.is_series && study.first_round === result.round,
    );
    const theirs = result === rounds.find(hasRule) ? other?.rounds.find(hasRule) : undefined;
    if (studies.length === 0 && !theirs) return [];

    const bars = [
      {
        label: `This class, ${count(result.pick_count, "pick")}`,
        value: result.average,
        style: "own",
      },
      ...(other && theirs
        ? [{ label: labelOf(other), value: theirs.average, style: "other" }]
        : []),
      ...studies.map(({ label, averages, median }) => ({
        label: median === null ? label : `${label} (median ${figure(median)})`,
        value: averages[0] ?? null,
        style: "published",
      })),
    ].sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
    const rows = bars.map(({ label, value }) => [label, figure(value)]);
    const caveat = result.round > 1 ? ` For this class that was round ${result.round}.` : "";
    return {
      id: `others ${result.round}`,
      section: "Beside others",
      title: "The first average, beside others",
      subtitle: `The average pick in a first round at ${rule}.${caveat}`,
      notes: sources(studies),
      draw: comparisonBars(bars),
      figures: [{ caption: "The first round", head: ["Who", "Average"], rows }],
    };
  });
}

/**
 * @param {Debrief} debrief
 * @param {Debrief | null} other
 * @returns {Slide[]}
 */
function byRoundSlides({ rounds, published, equilibria }, other) {
  const studies = published.filter((study) => study.is_series && study.averages.length > 1);
  if (studies.length === 0 && !other) return [];
  /** @type {Line[]} */
  const series = [
    ...studies.map(({ label, averages, first_round }) => ({
      label,
      legend: "Nagel’s sittings",
      style: "published",
      values: [...Array(first_round - 1).fill(null), ...averages],
    })),
    ...(other ? [{ label: labelOf(other), style: "other", values: averagesOf(other.rounds) }] : []),
    { label: "This class", style: "main", values: averagesOf(rounds) },
  ];
  const length = Math.max(...series.map(({ values }) => values.length));
  const numbers = Array.from({ length }, (_, index) => index);
  const rows = numbers.map((index) => [
    index + 1,
    ...series.map(({ values }) => figure(values[index])),
  ]);
  const differs = other && rulesText(other.rounds) !== rulesText(rounds);
  return [
    {
      id: "others by round",
      section: "Beside others",
      title: "By round, beside others",
      subtitle: rulesText(rounds),
      notes: [
        ...(differs ? [`${labelOf(other)}: ${rulesText(other.rounds)}`] : []),
        ...sources(studies),
      ],
      draw: trend(series, equilibria),
      figures: [
        { caption: "The average", head: ["Round", ...series.map(({ label }) => label)], rows },
      ],
    },
  ];
}
