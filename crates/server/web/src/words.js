// Sentences from the catalogue in words/, and numbers, dates and lists from `Intl`.

import { h } from "./dom.js";
import { language } from "./language.js";

/** @import { Child, Key, Player, Problem, Rule } from "../types.js" */

/** @type {Map<string, Intl.NumberFormat>} making one takes far longer than using it */
const numberFormats = new Map();

/**
 * The sentence in pieces, of which every second is the name of a placeholder. One with several
 * forms has its ordinal form chosen by `nth`, or else its plural form by `count`.
 * @param {Key} key
 * @param {Record<string, unknown>} values
 */
function piecesOf(key, { count, nth }) {
  let sentence = language.sentences[key] ?? key;
  if (typeof sentence !== "string") {
    const rules = new Intl.PluralRules(language.code, { type: nth ? "ordinal" : "cardinal" });
    sentence = sentence[rules.select(Number(nth ?? count))] ?? sentence.other;
  }
  return sentence.split(/\{(\w+)\}/);
}

/**
 * A sentence as plain text.
 * @param {Key} key
 * @param {Record<string, string | number | null | undefined>} [values]
 */
export function t(key, values = {}) {
  const pieces = piecesOf(key, values).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = values[piece];
    if (typeof value !== "string") return exact(value);
    // These two characters are to plain text what <bdi> is to HTML.
    return language.isRightToLeft ? `\u2068${value}\u2069` : value;
  });
  return pieces.join("");
}

/**
 * A sentence for the document. A value can be an element, and a string goes inside `<bdi>`.
 * @param {Key} key
 * @param {Record<string, Child>} values
 * @returns {Child[]}
 */
export function rich(key, values) {
  return piecesOf(key, values).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = values[piece];
    if (typeof value === "number") return exact(value);
    return typeof value === "string" ? h("bdi", value) : value;
  });
}

/**
 * Those of the sentences that apply. Chinese and Japanese put no space after their full stop.
 * @param {(string | false | null | undefined)[]} sentences
 */
export const paragraph = (...sentences) =>
  sentences
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/**
 * @param {number | null | undefined} value
 * @param {Intl.NumberFormatOptions} options
 */
export function number(value, options) {
  if (typeof value !== "number") return "–";
  const key = language.code + JSON.stringify(options);
  const format = numberFormats.get(key) ?? new Intl.NumberFormat(locale(), options);
  numberFormats.set(key, format);
  return format.format(value);
}

/** With the browser's region, since Mexico writes 21.69 and Spain 21,69. */
function locale() {
  const regional = new RegExp(`^${language.code}-[A-Z]{2}$`);
  return `${navigator.languages.find((tag) => regional.test(tag)) ?? language.code}-u-ca-gregory-nu-latn`;
}

/**
 * An average or a target, to two places.
 * @param {number | null | undefined} value
 */
export const figure = (value) => number(value, { maximumFractionDigits: 2 });

/**
 * A count or a pick, with all of its places.
 * @param {number | null | undefined} value
 */
export const exact = (value) => number(value, { maximumFractionDigits: 6 });

/** @param {number} value out of 100 */
export const percent = (value) => number(value / 100, { style: "percent" });

/** @param {Rule["fraction"]} fraction */
export const fractionText = ([above, below]) => `${exact(above)}/${exact(below)}`;

/** @param {number} ms from 1970 */
export function dateText(ms) {
  return new Date(ms).toLocaleDateString(locale(), DATE);
}

/** @param {number} ms from 1970 */
export function dateTimeText(ms) {
  const time = /** @type {const} */ ({ weekday: "short", hour: "numeric", minute: "2-digit" });
  return new Date(ms).toLocaleString(locale(), { ...DATE, ...time });
}

const DATE = /** @type {const} */ ({ year: "numeric", month: "short", day: "numeric" });

/**
 * "A, B and C", of strings or elements.
 * @template {Child} Item
 * @param {Item[]} items
 * @returns {(Item | string)[]}
 */
export function list(items) {
  const places = items.map((_, index) => String(index));
  // Safari has it from iOS 14.5.
  const text = Intl.ListFormat
    ? new Intl.ListFormat(language.code).format(places)
    : places.join(", ");
  return text
    .split(/(\d+)/)
    .map((piece, index) => (index % 2 ? (items[Number(piece)] ?? "") : piece));
}

/** @param {string[]} items */
export const listText = (items) => list(items).join("");

/**
 * "2/3 of the average"
 * @param {Rule} rule
 */
export function ruleText({ fraction, statistic }) {
  const [above, below] = fraction;
  if (above === below) return t(`rule.whole.${statistic}`);
  if (below === 1) return t(`rule.multiple.${statistic}`, { factor: above });
  return t(`rule.fraction.${statistic}`, { fraction: fractionText(fraction) });
}

/**
 * @param {Rule} a
 * @param {Rule} b
 */
export function isSameRule(a, b) {
  const isSameFraction = a.fraction[0] * b.fraction[1] === b.fraction[0] * a.fraction[1];
  return isSameFraction && a.statistic === b.statistic;
}

/** @param {Player} player */
export function nameText({ id, nickname, alike }) {
  if (nickname === null) return t("common.guest", { id: String(id) });
  return alike ? `${nickname}#${id}` : nickname;
}

/**
 * Each part of the page brings the words for its own refusals.
 * @param {Problem} problem
 */
export function refusalText(problem) {
  const { cause } = problem;
  const keys = [`refusal.${cause}`, `gameRefusal.${cause}`, `hostRefusal.${cause}`];
  const key = /** @type {Key | undefined} */ (keys.find((each) => each in language.sentences));
  return key ? t(key, /** @type {{}} */ (problem)) : t("refusal.unexpected", { cause });
}
