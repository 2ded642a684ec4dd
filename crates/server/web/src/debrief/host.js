// The host's debrief: the slides, with the reasons, another class and the data.

import { h } from "../dom.js";
import { button, dialog, openDialog, quiet } from "../parts.js";
import { useReply } from "../replies.js";
import { state } from "../store.js";
import { classButton, useClasses } from "../term/classes.js";
import { dataDownloads, saveData } from "../term/data.js";
import { deleteDialog } from "../term/delete.js";
import { t } from "../words.js";
import { deckScreen, show } from "./deck.js";
import { readingDialog, warningDialog } from "./reasons.js";

/** @import { ClassSummary, ClassTable } from "../../types.js" */

/** @param {ClassTable} table */
export function hostDebrief(table) {
  const game = Number(state.route.query.other);
  return deckScreen(table, {
    other: game > 0 ? useReply({ type: "debrief", game }).reply : undefined,
    tools: [
      quiet(t("debrief.compare.button"), () => openDialog("compare")),
      table.reasons &&
        table.trend.length > 0 &&
        quiet(t("debrief.reasons.title"), () => openDialog("reasons")),
      quiet(t("debrief.students"), () => openDialog("students")),
      button(t("records.data.workbook"), () => saveData(table.game, "xlsx", false)),
    ],
    downloads: [
      h("h3", t("records.data.title")),
      dataDownloads(table.game),
      table.owner && quiet(t("records.delete.button"), () => openDialog("delete")),
    ],
    dialog(debrief, slide) {
      if (state.dialog === "compare") return compareDialog(table);
      if (state.dialog === "reasons") return warningDialog(table, slide.round ?? 1);
      if (state.dialog === "reading") return readingDialog(table, debrief);
      return state.dialog === "delete" && deleteDialog(table);
    },
  });
}

/** @param {ClassTable} table */
function compareDialog(table) {
  const { classes, search, pager } = useClasses("compare");
  /** @param {ClassSummary} other */
  const choose = (other) => show({ other: String(other.game), debrief: "others-by-round" });
  const others = classes?.filter(({ game, round_count }) => game !== table.game && round_count > 0);
  return dialog(
    t("debrief.compare.title"),
    search,
    others?.length === 0 && h("p.muted", t("debrief.compare.none")),
    h(
      "div.stack",
      others?.map((other) => classButton(other, () => choose(other))),
    ),
    pager,
    state.route.query.other && quiet(t("debrief.compare.stop"), () => show({ other: "" })),
  );
}
