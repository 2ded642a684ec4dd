// A class's data, as a workbook or CSV.

import "./term.css";
import { ask } from "../connection/index.js";
import { h } from "../dom.js";
import { button, closeDialog, problemLine } from "../parts.js";
import { t } from "../words.js";
import { download, statusLine, transfer } from "./transfer.js";

/** @import { Format } from "../../types.js" */

/**
 * @param {number} game
 * @param {Format} format
 * @param {boolean} anonymous
 */
export function saveData(game, format, anonymous) {
  return transfer(async () => {
    await download((offset) => ask({ type: "export", game, format, anonymous, offset }));
    closeDialog();
  });
}

/**
 * For a dialog.
 * @param {number} game
 */
export function dataDownloads(game) {
  const isAnonymous = () => document.querySelector("#anonymous:checked") !== null;
  return [
    h(
      "label.choice",
      h("input", { id: "anonymous", type: "checkbox" }),
      t("records.data.anonymous"),
    ),
    h(
      "div.actions",
      button(t("records.data.xlsx"), () => saveData(game, "xlsx", isAnonymous())),
      button(t("records.data.csv"), () => saveData(game, "csv", isAnonymous())),
    ),
    h("p.hint", t("records.data.hint")),
    statusLine(),
    problemLine(),
  ];
}
