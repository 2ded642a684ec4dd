// Under the host's form: all of their classes, and what can be done with them.

import { h } from "../dom.js";
import { go } from "../navigation.js";
import { button, dialog, openDialog, primary, quiet } from "../parts.js";
import { pathOf } from "../routes.js";
import { state } from "../store.js";
import { t } from "../words.js";
import { classButton, useClasses } from "./classes.js";
import { creditDialog, openCredit } from "./credit.js";
import { dataDownloads } from "./data.js";
import { deleteDialog } from "./delete.js";

/** @import { ClassSummary } from "../../types.js" */

/** @type {ClassSummary | undefined} the one whose dialog is open */
let chosen;

export function classesSection() {
  if (!state.me) return null;
  const { classes = [], search, pager } = useClasses("all");
  if (classes.length === 0 && !search) return pager;
  return h(
    "section.card",
    h("div.row.spread", h("h2", t("records.title")), button(t("records.credit.title"), openCredit)),
    search,
    h("ul.classes", classes.map(classRow)),
    pager,
  );
}

/** @param {ClassSummary} summary */
function classRow(summary) {
  const path = pathOf("host", summary.game);
  function more() {
    chosen = summary;
    openDialog("class");
  }
  return h(
    "li",
    { key: summary.game },
    classButton(summary, () => go(summary.outcome === "running" ? path : `${path}?debrief`)),
    quiet("…", more, { "aria-label": t("records.more", { name: summary.name }) }),
  );
}

export function classesDialog() {
  if (state.dialog === "credit") return creditDialog();
  if (!chosen) return null;
  if (state.dialog === "delete") return deleteDialog(chosen);
  if (state.dialog !== "class") return null;
  const path = pathOf("host", chosen.game);
  return dialog(
    chosen.name,
    primary(t("records.another"), () => go(`${path}?another`)),
    h(
      "div.actions",
      button(t("records.wall"), () => go(path)),
      button(t("debrief.title"), () => go(`${path}?debrief`)),
    ),
    h("h3", t("records.data.title")),
    dataDownloads(chosen.game),
    quiet(t("records.delete.button"), () => openDialog("delete")),
  );
}
