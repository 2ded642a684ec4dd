// Fields that the form and the host's dialogs share. The server checks what is typed into them, so
// that the reason for a refusal is in the page's language, and is shown also for a folded field.

import { h } from "../dom.js";
import { button, field, form } from "../parts.js";
import { state } from "../store.js";
import { t } from "../words.js";

/** @import { Child, Props, Rule, Statistic } from "../../types.js" */

/** @type {Statistic[]} */
const STATISTICS = ["mean", "median", "maximum"];
/** Stands for what is no whole number or no date, since every such field refuses it. */
const UNREADABLE = 0;

/**
 * @param {(element: HTMLFormElement) => unknown} onSubmit
 * @param {Props} props
 * @param {Child[]} children
 */
export const uncheckedForm = (onSubmit, props, ...children) =>
  form((_, element) => onSubmit(element), { novalidate: true, ...props }, children);

/**
 * @param {HTMLFormElement} element
 * @param {string} name
 */
export const inputOf = (element, name) =>
  /** @type {HTMLInputElement} */ (element.elements.namedItem(name));

/**
 * @param {HTMLFormElement} element
 * @param {string} name
 * @returns {number | null} `null` if the field is empty
 */
export function readNumber(element, name) {
  const { value, validity } = inputOf(element, name);
  if (validity.badInput) return UNREADABLE;
  if (!value) return null;
  return Number.isSafeInteger(Number(value)) ? Number(value) : UNREADABLE;
}

/** @param {Rule} rule */
export function ruleFields({ fraction: [above, below], statistic }) {
  /**
   * @param {"numerator" | "denominator"} name
   * @param {number} value
   */
  const part = (name, value) =>
    h("input", { name, "aria-label": t(`setup.fraction.${name}`), type: "number", min: 1, value });
  const options = STATISTICS.map((value) =>
    h("option", { value, selected: value === statistic }, t(`rule.whole.${value}`)),
  );
  return h(
    "fieldset.rule-fields",
    h("legend", t("setup.target")),
    h(
      "div.row",
      h("div.row", { dir: "ltr" }, part("numerator", above), "/", part("denominator", below)),
      "×",
      h("select", { name: "statistic", "aria-label": t("setup.statistic") }, options),
    ),
  );
}

/**
 * @param {HTMLFormElement} element
 * @returns {Rule}
 */
export function readRule(element) {
  /** @param {string} name */
  const part = (name) => readNumber(element, name) ?? UNREADABLE;
  const statistic = /** @type {Statistic} */ (inputOf(element, "statistic").value);
  return { fraction: [part("numerator"), part("denominator")], statistic };
}

/**
 * A date and time in this browser's time zone.
 * @param {number | null | undefined} ms from 1970
 * @param {Props} [props]
 */
export function untilField(ms, props) {
  const value = ms && localDateTime(new Date(ms));
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return [
    field(t("setup.until"), { name: "until", type: "datetime-local", value, ...props }),
    h("p.hint", t("setup.untilHint", { zone })),
  ];
}

/**
 * As a `datetime-local` input wants it: `2027-01-11T09:30`.
 * @param {Date} date
 */
function localDateTime(date) {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16);
}

/**
 * @param {HTMLFormElement} element
 * @returns {number | null} `null` if the field is empty
 */
export function readUntil(element) {
  const { value, validity } = inputOf(element, "until");
  if (validity.badInput) return UNREADABLE;
  return value ? new Date(value).getTime() || UNREADABLE : null;
}

export const reachWarning = () => !state.place?.public && h("p.warning", t("setup.notFromHome"));

/**
 * @param {Child} label
 * @param {Props} props of the input
 */
export const checkbox = (label, props) =>
  h("label.choice", h("input", { type: "checkbox", ...props }), label);

/**
 * A setting that takes effect at once.
 * @param {string} label
 * @param {boolean} isOn
 * @param {() => unknown} flip
 */
export const switchButton = (label, isOn, flip) =>
  button(label, flip, { class: "switch", role: "switch", "aria-checked": String(isOn) });
