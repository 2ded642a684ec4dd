// What the class list and the gradebook share: choosing a file, and then perhaps its column.

import "./term.css";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { button, problemLine } from "../parts.js";
import { state } from "../store.js";
import { t } from "../words.js";
import { isTransferring, statusLine } from "./transfer.js";

/** @import { Child, Column } from "../../types.js" */

const ENDINGS = ".csv,.tsv,.txt,.xls,.xlsx,.ods";

/**
 * @param {string} label
 * @param {(file: File) => unknown} use
 */
export function fileButton(label, use) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    const file = target.files?.[0];
    // Otherwise the same file, once mended, could not be chosen again.
    target.value = "";
    if (file) use(file);
  }
  return h(
    "label.button.file",
    label,
    h("input.unseen", { type: "file", accept: ENDINGS, onchange }),
  );
}

/**
 * How the transfer is going, and then how it came out, why it was refused, or which column is meant.
 * @param {Child} outcome
 * @param {(column: number) => unknown} chooseColumn
 */
export function fileFeedback(outcome, chooseColumn) {
  const { problem } = state;
  // A dialog can be taller than the screen.
  if (outcome || problem) {
    useEffect(`feedback ${isTransferring()}`, () =>
      document.querySelector(".feedback")?.scrollIntoView({ block: "nearest" }),
    );
  }
  return h(
    "div.stack.feedback",
    statusLine(),
    h("div.stack", { role: "status" }, outcome),
    problem?.cause === "which_column" ? columnChoice(problem.columns, chooseColumn) : problemLine(),
  );
}

/**
 * @param {Column[]} columns
 * @param {(column: number) => unknown} choose
 */
function columnChoice(columns, choose) {
  const choices = columns.map(({ index, heading, sample }) => {
    const name = h("bdi", heading ?? t("records.file.column", { number: index + 1 }));
    const example = h("span.hint", t("records.file.sample", { sample }));
    return button(h("span.class-lines", name, " ", example), () => choose(index), {
      class: "class-button",
    });
  });
  return [h("p.warning", { role: "alert" }, t("records.file.whichColumn")), choices];
}
