// Deleting a class, which asks first.

import { h } from "../dom.js";
import { go } from "../navigation.js";
import { command } from "../session.js";
import { notify } from "../store.js";
import { confirmDialog } from "../wall/confirm.js";
import { rich, t } from "../words.js";

/** @param {{ game: number, name: string }} chosen */
export function deleteDialog({ game, name }) {
  async function action() {
    if (!(await command({ type: "delete", game }))) return;
    go("/host", { replace: true });
    notify(t("records.delete.done", { name }));
  }
  const text = [
    h("p", rich("records.delete.what", { name: h("b", h("bdi", name)) })),
    h("p.muted", t("records.delete.workbookFirst")),
  ];
  const choice = { label: t("records.delete.confirm"), action };
  return confirmDialog(t("records.delete.title"), text, [choice]);
}
