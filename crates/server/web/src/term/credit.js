// Credit for chosen classes: a sheet of students by class, or the host's gradebook filled in.

import { ask } from "../connection/index.js";
import { h } from "../dom.js";
import { MAX_IDS_AT_ONCE } from "../limits.js";
import { dialog, openDialog, primary, quiet } from "../parts.js";
import { update } from "../store.js";
import { rich, t } from "../words.js";
import { classLines, useClasses } from "./classes.js";
import { fileButton, fileFeedback } from "./file-parts.js";
import { download, transfer, upload } from "./transfer.js";

/** @import { ClassSummary, Message } from "../../types.js" */

/** @type {Set<number>} it outlasts a search and a turn of the page */
const chosen = new Set();
/** @type {Message<"credit"> | null} how the last gradebook was matched */
let outcome = null;

export function openCredit() {
  chosen.clear();
  outcome = null;
  openDialog("credit");
}

/**
 * @param {number[]} games
 * @param {boolean} isChosen
 */
function choose(games, isChosen) {
  for (const game of games) {
    if (isChosen) chosen.add(game);
    else chosen.delete(game);
  }
  outcome = null;
  update();
}

/** @param {{ gradebook: boolean, file?: File, column?: number }} source */
function getCredit({ gradebook, file, column }) {
  return transfer(async () => {
    outcome = null;
    if (file) await upload(file);
    const reply = await ask({ type: "credit", games: [...chosen], gradebook, column });
    await download((offset) => ask({ type: "download", offset }));
    if (gradebook) outcome = reply;
  });
}

export function creditDialog() {
  const { classes = [], search, pager } = useClasses("credit");
  const listed = classes.map(({ game }) => game);
  return dialog(
    t("records.credit.title"),
    h("p", t("records.credit.choose")),
    search,
    h(
      "div.actions",
      quiet(t("records.credit.all"), () => choose(listed, true)),
      quiet(t("records.credit.none"), () => choose([...chosen], false)),
    ),
    h("div.choices", classes.map(classChoice)),
    pager,
    h("h3", { "aria-live": "polite" }, t("records.credit.chosen", { count: chosen.size })),
    chosen.size > MAX_IDS_AT_ONCE
      ? h("p.problem", t("records.credit.tooMany", { max: MAX_IDS_AT_ONCE }))
      : actions(),
  );
}

/** @param {ClassSummary} summary */
function classChoice(summary) {
  const { game } = summary;
  const checked = chosen.has(game);
  const box = h("input", {
    type: "checkbox",
    checked,
    onchange: () => choose([game], !chosen.has(game)),
  });
  return h("label.choice", { key: game }, box, classLines(summary));
}

/** They are there before a class is chosen, or the first tick would move the list. */
function actions() {
  return [
    h(
      "fieldset.actions",
      { disabled: chosen.size === 0 },
      primary(t("records.credit.sheet"), () => getCredit({ gradebook: false })),
      fileButton(t("records.credit.gradebook"), (file) => getCredit({ gradebook: true, file })),
    ),
    !outcome && h("p.hint", t("records.credit.hint")),
    fileFeedback(outcome && matches(outcome), (column) => getCredit({ gradebook: true, column })),
  ];
}

/** @param {Message<"credit">} reply */
function matches({ name, matched, unmatched, unmatched_count: count }) {
  const rest = count - unmatched.length;
  return [
    h(
      "p",
      rich("records.credit.ready", { name }),
      " ",
      t("records.credit.matched", { count: matched }),
    ),
    count > 0 && [
      h("p.warning", t("records.credit.unmatched", { count })),
      h(
        "ul.unmatched",
        { tabindex: 0 },
        unmatched.map((answer) => h("li", h("bdi", answer))),
      ),
      rest > 0 && h("p.hint", t("records.credit.unlisted", { count: rest })),
    ],
  ];
}
