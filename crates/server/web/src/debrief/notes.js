// Sentences that several slides share.

import { isSameRule, paragraph, ruleText, t } from "../words.js";

/** @import { ClassResult, RoundSummary } from "../../types.js" */

const MOST_RULES = 4;

/**
 * Each run of rounds that share a rule.
 * @param {RoundSummary[]} rounds
 */
export function rulesText(rounds) {
  const starts = rounds.filter((round, index) => {
    const before = rounds[index - 1];
    return !before || !isSameRule(before, round);
  });
  if (starts.length > MOST_RULES) return t("debrief.rules.many");
  const key = starts.length > 1 ? "debrief.rules.from" : "debrief.rules.only";
  return paragraph(...starts.map((start) => t(key, { round: start.round, rule: ruleText(start) })));
}

/** @param {RoundSummary[]} rounds */
export const reopenedNote = (rounds) => rounds.some((it) => it.reopened) && t("debrief.reopened");

/**
 * The server lists only so many groups, and none in which nobody picked.
 * @param {ClassResult[]} rounds
 * @param {number | null | undefined} total
 */
export function groupsLeftOut(rounds, total) {
  const shown = new Set(rounds.flatMap(({ groups = [] }) => groups.map(({ group }) => group))).size;
  return total && shown > 1 && shown < total ? t("debrief.groupsLeftOut", { shown, total }) : "";
}
