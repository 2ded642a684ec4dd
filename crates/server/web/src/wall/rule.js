// The fields for a rule, in the form that opens a class and in the one that changes it.

import { h } from "../dom.js";
import { noun } from "../words.js";

/** @import { Rule, Statistic } from "../../types.js" */

/** @type {Statistic[]} */
const STATISTICS = ["mean", "median", "maximum"];

// The server would refuse a larger fraction, but only when the next round is started.
const MOST = 2;

/** @param {{ currentTarget: HTMLElement }} event */
function limitNumerator({ currentTarget }) {
  const [above, below] = currentTarget.querySelectorAll("input");
  if (above && below) above.max = String(MOST * Number(below.value));
}

/** @param {Rule} rule */
export function ruleFields({ fraction: [above, below], statistic }) {
  /**
   * @param {string} name
   * @param {number} value
   * @param {number} [max]
   */
  const part = (name, value, max) =>
    h("input", { name, "aria-label": name, type: "number", min: 1, max, required: true, value });
  const options = STATISTICS.map((value) =>
    h("option", { value, selected: value === statistic }, noun(value)),
  );
  return h(
    "fieldset.rule-fields",
    { oninput: limitNumerator },
    h("legend", "The target"),
    h(
      "div.row",
      part("Numerator", above, MOST * below),
      h("span", "/"),
      part("Denominator", below),
      h("span", "of the"),
      h("select", { name: "statistic", "aria-label": "Statistic" }, options),
    ),
  );
}

/**
 * @param {(name: string) => string} value
 * @returns {Rule}
 */
export function readRule(value) {
  return {
    fraction: [Number(value("Numerator")), Number(value("Denominator"))],
    statistic: STATISTICS.find((statistic) => statistic === value("statistic")) ?? "mean",
  };
}
