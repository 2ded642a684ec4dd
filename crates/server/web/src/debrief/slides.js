// Which pictures a debrief has, and what is said with each.

import { hasGroups } from "../charts/chart.js";
import { groupFigures, groupSpread, groupsText } from "../charts/groups.js";
import { histogram, resultFigures } from "../charts/histogram.js";
import { roundsSideBySide, stepOf } from "../charts/rounds.js";
import { groupLines, hasAny, lineFigures, trendFigures, trendOf } from "../charts/trend.js";
import { resultText } from "../class-words.js";
import { figure, isSameRule, paragraph, ruleText, t } from "../words.js";
import { groupsLeftOut, reopenedNote, rulesText } from "./notes.js";
import { byRoundSlides, firstRoundSlides } from "./others.js";

/** @import { ClassResult, Debrief, Slide } from "../../types.js" */

/**
 * @param {Debrief} received
 * @param {Debrief | undefined} other another class to set beside it
 * @param {number | null | undefined} groupCount
 * @returns {Slide[]}
 */
export function slidesOf(received, other, groupCount) {
  const debrief = groupCount === 1 ? withoutGroup(received) : received;
  const { rounds, guesses } = debrief;
  if (rounds.length === 0) return [emptySlide(debrief)];
  return [
    ...rounds.flatMap((result, index) => [
      roundSlide(result, guesses[index] ?? null),
      ...(hasGroups(result) ? [groupsSlide(result, groupCount)] : []),
    ]),
    ...(rounds.length > 1 ? [allRoundsSlide(debrief), trendSlide(debrief, groupCount)] : []),
    ...firstRoundSlides(debrief, other),
    ...byRoundSlides(debrief, other, groupCount),
  ];
}

/**
 * A class's only group is the class, and no slide names it.
 * @param {Debrief} debrief
 * @returns {Debrief}
 */
function withoutGroup(debrief) {
  return { ...debrief, rounds: debrief.rounds.map(({ group, ...result }) => result) };
}

/**
 * @param {Debrief} debrief
 * @returns {Slide}
 */
function emptySlide({ student_count, outcome }) {
  return {
    id: "none",
    section: t("debrief.section.rounds"),
    title: t(outcome === "running" ? "debrief.noRoundYet" : "debrief.noRound"),
    subtitle: t("debrief.joined", { count: student_count }),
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
  const { round, pick_count: count, bot_count: bots, levels, group } = result;
  const start = count > 0 && levels[0];
  const outcome = hasGroups(result)
    ? t("debrief.round.eachGroup", { rule: ruleText(result) })
    : resultText(result);
  const facts = paragraph(
    count > 0 &&
      (group
        ? t("debrief.round.picksOfGroup", { count, group })
        : t("debrief.round.picks", { count })),
    bots > 0 && t("debrief.round.bots", { count: bots }),
    result.reopened && t("debrief.round.reopened"),
  );
  return {
    id: `round-${round}`,
    round,
    section: t("debrief.section.rounds"),
    title: roundTitle(result),
    subtitle: paragraph(outcome, facts),
    notes: start ? [t("debrief.round.levels", { start: figure(start.value) })] : [],
    draw: histogram(result, own),
    figures: resultFigures(result),
  };
}

/** @param {ClassResult} result */
function roundTitle(result) {
  const { round, average, target } = result;
  if (result.pick_count === 0) return t("class.round", { round });
  if (hasGroups(result)) return t("debrief.round.average", { round, average: figure(average) });
  return t("debrief.round.target", { round, target: figure(target) });
}

/**
 * @param {ClassResult} result
 * @param {number | null | undefined} groupCount
 * @returns {Slide}
 */
function groupsSlide(result, groupCount) {
  const { round } = result;
  return {
    id: `groups-${round}`,
    round,
    section: t("debrief.section.rounds"),
    title: t("debrief.round.groups", { round }),
    subtitle: groupsText(result),
    notes: [groupsLeftOut([result], groupCount)].filter(Boolean),
    draw: groupSpread(result),
    figures: [groupFigures(result)],
  };
}

/**
 * @param {Debrief} debrief
 * @returns {Slide}
 */
function allRoundsSlide({ rounds, guesses, zoom }) {
  const note = paragraph(
    zoom < 100 ? t("debrief.all.zoomed", { zoom }) : t("debrief.all.whole"),
    t("debrief.all.shares"),
    stepOf(zoom) > 1 && t("debrief.all.joined", { count: stepOf(zoom) }),
    !rounds.every(hasGroups) && t("debrief.all.target"),
    reopenedNote(rounds),
  );
  return {
    id: "all-rounds",
    section: t("debrief.section.all"),
    title: t("debrief.all.title", { count: rounds.length }),
    subtitle: rulesText(rounds),
    notes: [note],
    draw: roundsSideBySide(rounds, guesses, zoom),
    figures: [trendFigures(rounds, guesses)],
    phoneHeight: Math.max(22, rounds.length * 3.5),
  };
}

/**
 * @param {Debrief} debrief
 * @param {number | null | undefined} groupCount
 * @returns {Slide}
 */
function trendSlide({ rounds, guesses, equilibria }, groupCount) {
  const groups = groupLines(rounds);
  const played = rounds.filter(({ average }) => average !== null);
  const [first, last] = [played[0], played[played.length - 1]];
  const hasOneRule = first && first !== last && played.every((it) => isSameRule(it, first));
  const note = paragraph(
    hasAny(equilibria) && t("debrief.trend.equilibrium"),
    groupsLeftOut(rounds, groupCount),
    reopenedNote(rounds),
  );
  return {
    id: "trend",
    section: t("debrief.section.trend"),
    title: hasOneRule
      ? t("debrief.trend.journey", { first: figure(first.average), last: figure(last?.average) })
      : t("debrief.trend.title"),
    subtitle: rulesText(rounds),
    notes: [note],
    draw: trendOf(rounds, guesses, equilibria, groups),
    figures: [
      trendFigures(rounds, guesses),
      ...(groups.length > 0 ? [lineFigures(t("debrief.trend.title"), groups)] : []),
    ],
  };
}
