// How numbers, rules and players are put into words.

/** @import { ClassResult, Player, Rule, Statistic } from "../types.js" */

const FIGURE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number | null | undefined} value */
export const figure = (value) => (typeof value === "number" ? FIGURE.format(value) : "–");

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} place */
export const ordinal = (place) => figure(place) + SUFFIXES[ORDINALS.select(place)];

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Statistic} statistic */
export const noun = (statistic) => (statistic === "mean" ? "average" : statistic);

/** @param {Rule} rule */
export function ruleText({ fraction: [above, below], statistic }) {
  if (above === below) return `the ${noun(statistic)}`;
  return `${below === 1 ? `${above} times` : `${above}/${below} of`} the ${noun(statistic)}`;
}

/**
 * `2/3 of the average of 35.1`
 * @param {ClassResult} result
 */
export const targetText = (result) => `${ruleText(result)} of ${figure(result.basis)}`;

/** @param {ClassResult} result */
export function resultText(result) {
  if (result.pick_count === 0) return `Nobody picked in round ${result.round}.`;
  const target = `The target was ${figure(result.target)}: ${targetText(result)}.`;
  return `Round ${result.round}. ${target} ${winningText(result)}.`;
}

/** @param {ClassResult} result */
export function winningText(result) {
  return `${count(result.winner_count, "student")} won with ${result.winning_picks.join(" and ")}`;
}

/** @param {Player} player */
export function nameText({ id, nickname, alike }) {
  if (nickname === null) return `Guest ${id}`;
  return alike ? `${nickname}#${id}` : nickname;
}
