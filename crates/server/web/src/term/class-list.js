// The list of who may join a class, pasted or as a file.

import { ask } from "../connection/index.js";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { dialog, form, quiet } from "../parts.js";
import { rich, t } from "../words.js";
import { fileButton, fileFeedback } from "./file-parts.js";
import { transfer, upload } from "./transfer.js";

/** @import { ClassTable } from "../../types.js" */

/** @type {string | null} of the column that was taken, while the dialog is open */
let heading = null;

/**
 * @param {Blob | null} file `null` for the one that the server has already
 * @param {number} [column]
 */
function setList(file, column) {
  return transfer(async () => {
    if (file) await upload(file);
    ({ heading } = await ask({ type: "class_list", column }));
  });
}

function removeList() {
  return transfer(async () => {
    // The server may still hold a file whose column was never chosen.
    await ask({ type: "upload", offset: 0, data: "" });
    ({ heading } = await ask({ type: "class_list" }));
  });
}

/** @param {ClassTable} table */
export function classListDialog({ ask: question, list_size: count }) {
  useEffect("class list", () => () => {
    heading = null;
  });
  const title = t("records.list.title");
  if (!question) return dialog(title, h("p", t("records.list.needsQuestion")));
  const box = {
    id: "pasted",
    name: "pasted",
    rows: 4,
    required: true,
    spellcheck: "false",
    dir: "auto",
  };
  const listState = h(
    "p.list-state",
    count ? t("records.list.size", { count }) : t("records.list.none"),
    heading && [" ", rich("records.list.column", { heading })],
  );
  return dialog(
    title,
    h("p", rich("records.list.what", { question })),
    fileFeedback(listState, (column) => setList(null, column)),
    fileButton(t("records.list.file"), setList),
    form(
      (value) => setList(new Blob([value("pasted")])),
      { class: "stack" },
      h("div.field", h("label", { for: "pasted" }, t("records.list.paste")), h("textarea", box)),
      h("button", t("records.list.use")),
    ),
    h("p.hint", t("records.list.kept")),
    Boolean(count) && quiet(t("records.list.lift"), removeList),
  );
}
