// What the phone, the wall and the debrief all say about a class.

import { h } from "./dom.js";
import { playerName } from "./parts.js";
import { exact, figure, list, listText, paragraph, rich, ruleText, t } from "./words.js";

/** @import { Child, ClassResult, ClassTable, Rule } from "../types.js" */

/** @param {ClassTable} table */
export function roundText({ round, rounds, open_ended }) {
  return open_ended ? t("class.round", { round }) : t("class.roundOf", { round, rounds });
}

/**
 * The date of a round 1 that takes picks until then, or waits to be revealed.
 * @param {ClassTable} table
 */
export function deadlineOf({ until_ms, round, open, sealed, reopened }) {
  return round === 1 && (open || sealed) && !reopened ? until_ms : null;
}

/** @param {ClassTable} table */
export const pickText = ({ decimals }) =>
  decimals ? t("student.pickAny") : t("student.pickWhole");

/** @param {Rule} rule */
export const ruleLine = (rule) => rich("class.closestWins", { rule: h("em", ruleText(rule)) });

/**
 * "The average was 35.1, so the target is 23.4: 2/3 of the average."
 * @param {ClassResult} result
 */
export function targetText(result) {
  const values = { basis: figure(result.basis), target: figure(result.target) };
  return t(`class.target.${result.statistic}`, { ...values, rule: ruleText(result) });
}

/**
 * "2 students won with 22 and 24."
 * @param {ClassResult} result
 */
export function winningText({ winner_count, winning_picks }) {
  return t("class.won", { count: winner_count, picks: listText(winning_picks.map(exact)) });
}

/**
 * A whole result, for a screen reader.
 * @param {ClassResult} result
 */
export function resultText(result) {
  if (result.pick_count === 0) return t("class.nobodyPicked", { round: result.round });
  return paragraph(targetText(result), winningText(result));
}

/**
 * @param {ClassResult} result
 * @param {number} most
 * @returns {Child}
 */
export function winnerNames(result, most) {
  const named = result.winners.slice(0, most).map(playerName);
  const count = result.winner_count - named.length;
  return named.length > 0 && list(count > 0 ? [...named, t("class.more", { count })] : named);
}
