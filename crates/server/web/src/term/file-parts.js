// What the class list and the gradebook share: choosing a file, and then perhaps its column.

import "./term.css";
import { h } from "../dom.js";
import { button, problemLine } from "../parts.js";
import { state } from "../store.js";
import { t } from "../words.js";
import { statusLine } from "./transfer.js";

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
 * How the transfer is going, why it was refused, or the question of which column is meant.
 * @param {(column: number) => unknown} useColumn
 */
export function fileFeedback(useColumn) {
  const { problem } = state;
  if (problem?.cause !== "which_column") return [statusLine(), problemLine()];
  const choices = problem.columns.map(({ index, heading, sample }) => {
    const name = h("bdi", heading ?? t("records.file.column", { number: index + 1 }));
    const lines = h(
      "span.class-lines",
      name,
      " ",
      h("span.hint", t("records.file.sample", { sample })),
    );
    return button(lines, () => useColumn(index), { class: "class-button" });
  });
  return [statusLine(), h("h3", { role: "alert" }, t("records.file.whichColumn")), choices];
}
