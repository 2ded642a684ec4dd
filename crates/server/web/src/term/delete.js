// Deleting a class, which asks first.

import "./term.css";
import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { button, closeDialog, dialog, problemLine } from "../parts.js";
import { notify, update } from "../store.js";
import { rich, t } from "../words.js";

let isDeleting = false;

/** @param {{ game: number, name: string }} chosen */
export function deleteDialog({ game, name }) {
  async function remove() {
    if (isDeleting) return;
    isDeleting = true;
    try {
      await ask({ type: "delete", game });
      go("/host", { replace: true });
      notify(t("records.delete.done", { name }));
    } catch (error) {
      update({ problem: problemOf(error) });
    } finally {
      isDeleting = false;
    }
  }
  return dialog(
    t("records.delete.title"),
    h("p", rich("records.delete.what", { name: h("b", h("bdi", name)) })),
    h("p.muted", t("records.delete.workbookFirst")),
    problemLine(),
    h(
      "div.actions",
      button(t("common.cancel"), closeDialog, { "data-focus": true }),
      button(t("records.delete.confirm"), remove, { class: "danger" }),
    ),
  );
}
