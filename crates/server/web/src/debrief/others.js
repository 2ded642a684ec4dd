// The slides that set a class beside published results, and beside another class.

import { comparisonBars } from "../charts/comparison.js";
import { averagesOf, groupLines, lineFigures, trend } from "../charts/trend.js";
import { dateText, figure, isSameRule, paragraph, ruleText, t } from "../words.js";
import { groupsLeftOut, reopenedNote, rulesText } from "./notes.js";

/** @import { ClassResult, Comparison, Debrief, Line, Slide } from "../../types.js" */

/** @param {Comparison} result */
function studyName(result) {
  switch (result.study) {
    case "nagel_first_rounds":
      return t("debrief.others.firstRounds", { median: figure(result.median) });
    case "nagel_sitting":
      return t("debrief.others.sitting", { sitting: result.sitting });
    case "contest":
      return t("debrief.others.contest", { paper: result.paper, count: result.readers });
  }
}

/** @param {Comparison[]} results */
function sources(results) {
  const keys = results.map(({ study }) =>
    study === "contest" ? "debrief.others.contestSource" : "debrief.others.nagelSource",
  );
  return [...new Set(keys)].map((key) => t(key));
}

/** @param {Debrief} debrief */
export const classLabel = ({ name, started_ms }) =>
  t("debrief.others.class", { name, date: dateText(started_ms) });

/**
 * One for each rule that has something to be compared with.
 * @param {Debrief} debrief
 * @param {Debrief | undefined} other
 * @returns {Slide[]}
 */
export function firstRoundSlides({ rounds, published }, other) {
  return rounds.flatMap((result) => {
    const { round, pick_count: count } = result;
    /** @param {ClassResult} candidate */
    const hasRule = (candidate) => isSameRule(candidate, result) && candidate.pick_count > 0;
    const studies = published.filter((study) => !study.is_series && study.first_round === round);
    const theirs = result === rounds.find(hasRule) ? other?.rounds.find(hasRule) : undefined;
    if (studies.length === 0 && !theirs) return [];

    const own = t(result.group ? "debrief.others.groupPicks" : "debrief.others.classPicks", {
      count,
    });
    const bars = [
      { label: own, value: result.average, style: "own" },
      ...(other && theirs
        ? [{ label: classLabel(other), value: theirs.average, style: "other" }]
        : []),
      ...studies.map((it) => ({
        label: studyName(it),
        value: it.averages[0] ?? null,
        style: "published",
      })),
    ].sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
    const head = [t("debrief.others.who"), t("charts.averagePick")];
    const rows = bars.map(({ label, value }) => [label, figure(value)]);
    return {
      id: `others-${round}`,
      round,
      section: t("debrief.section.others"),
      title: t("debrief.others.firstTitle"),
      subtitle: paragraph(
        t("debrief.others.firstRule", { rule: ruleText(result) }),
        round > 1 && t("debrief.others.laterRound", { round }),
      ),
      notes: sources(studies),
      draw: comparisonBars(bars),
      figures: [{ caption: t("debrief.others.firstCaption"), head, rows }],
    };
  });
}

/**
 * @param {Debrief} debrief
 * @param {Debrief | undefined} other
 * @param {number | null | undefined} groupCount
 * @returns {Slide[]}
 */
export function byRoundSlides({ rounds, published, equilibria }, other, groupCount) {
  const studies = published.filter((study) => study.is_series && study.averages.length > 1);
  if (studies.length === 0 && !other) return [];
  const own = t(rounds[0]?.group ? "debrief.others.yourGroup" : "debrief.others.thisClass");
  /** @type {Line[]} */
  const series = groupLines(rounds);
  for (const study of studies) {
    series.push({
      label: studyName(study),
      legend: t("debrief.others.sittings"),
      style: "published",
      values: [...Array(study.first_round - 1).fill(null), ...study.averages],
      shows: "ends",
    });
  }
  if (other) {
    series.push({
      label: classLabel(other),
      style: "other",
      values: averagesOf(other.rounds),
      shows: "all",
    });
  }
  series.push({ label: own, style: "main", values: averagesOf(rounds), shows: "all" });

  const note = paragraph(
    other &&
      !haveSameRules(rounds, other.rounds) &&
      `${classLabel(other)}: ${rulesText(other.rounds)}`,
    groupsLeftOut(rounds, groupCount),
    reopenedNote(rounds),
  );
  return [
    {
      id: "others-by-round",
      section: t("debrief.section.others"),
      title: t("debrief.others.byRoundTitle"),
      subtitle: rulesText(rounds),
      notes: [note, ...sources(studies)].filter(Boolean),
      draw: trend(t("charts.averagePick"), series, rounds, equilibria),
      figures: [lineFigures(t("debrief.trend.title"), [...series].reverse())],
      phoneHeight: 26,
    },
  ];
}

/**
 * Rounds that only they played are held against our last.
 * @param {ClassResult[]} ours
 * @param {ClassResult[]} theirs
 */
const haveSameRules = (ours, theirs) =>
  theirs.every((result, index) =>
    isSameRule(result, ours[index] ?? ours[ours.length - 1] ?? result),
  );
