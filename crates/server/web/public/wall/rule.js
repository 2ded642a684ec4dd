// The fields for a rule, in the form that opens a class and in the one that changes it.

import { h } from "../dom.js";
import { noun } from "../words.js";

/** @import { Rule, Statistic } from "../../types.js" */

/** @type {Statistic[]} */
const STATISTICS = ["mean", "median", "maximum"];

/** @param {Rule} rule */
export function ruleFields({ fraction: [above, below], statistic }) {
  /**
   * @param {string} name
   * @param {number} value
   */
  const part = (name, value) =>
    h("input", { name, "aria-label": name, type: "number", min: 1, required: true, value });
  const options = STATISTICS.map((value) =>
    h("option", { value, selected: value === statistic }, noun(value)),
  );
  return h(
    "fieldset.rule-fields",
    h("legend", "The target"),
    h(
      "div.row",
      part("Numerator", above),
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
