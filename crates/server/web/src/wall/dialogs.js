// The dialogs of a host who attends a class.

import { deadlineOf } from "../class-words.js";
import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { go } from "../navigation.js";
import { button, closeDialog, dialog, problemLine } from "../parts.js";
import { pathOf } from "../routes.js";
import { linkDialog } from "../screens/link-dialog.js";
import { command } from "../session.js";
import { notify, state, update } from "../store.js";
import { classListDialog } from "../term/class-list.js";
import { dateTimeText, t } from "../words.js";
import { confirmDialog } from "./confirm.js";
import {
  reachWarning,
  readRule,
  readUntil,
  ruleFields,
  uncheckedForm,
  untilField,
} from "./fields.js";
import { assistantInvitationDialog, assistantsDialog } from "./invitations.js";
import { moreDialog } from "./more.js";
import { eraseDialog, removeDialog } from "./removal.js";
import { studentsDialog } from "./students.js";

/** @import { Child, ClassTable, ConfigureRequest } from "../../types.js" */
/** @typedef {Record<string, (table: ClassTable) => Child>} Dialogs */

/** @type {Dialogs} */
const AT_ANY_TIME = {
  students: studentsDialog,
  removeStudents: removeDialog,
  eraseStudents: eraseDialog,
  assistants: assistantsDialog,
  inviteAssistant: assistantInvitationDialog,
};

/** @type {Dialogs} */
const WHILE_RUNNING = {
  rule: ruleDialog,
  deadline: deadlineDialog,
  link: classLinkDialog,
  more: moreDialog,
  classList: classListDialog,
  empty: emptyDialog,
  reveal: revealDialog,
  takeBack: takeBackDialog,
  end: endDialog,
};

/**
 * A dialog whose occasion has passed gives nothing, and so closes.
 * @param {ClassTable} table
 */
export function hostDialog(table) {
  const dialogs = { ...AT_ANY_TIME, ...(table.outcome === "running" && WHILE_RUNNING) };
  return dialogs[state.dialog]?.(table);
}

/** @param {ConfigureRequest} changes */
function configure(changes) {
  ask({ type: "configure", ...changes }).then(closeDialog, (error) =>
    update({ problem: problemOf(error) }),
  );
}

/** @param {ClassTable} table */
function ruleDialog(table) {
  return dialog(
    t("wall.rule.title"),
    uncheckedForm(
      (element) => configure(readRule(element)),
      { class: "stack" },
      ruleFields(table.next),
      problemLine(),
      h("button.primary", t("wall.rule.use")),
    ),
  );
}

/** @param {ClassTable} table */
function deadlineDialog(table) {
  const deadline = deadlineOf(table);
  if (!deadline) return null;
  /** @param {HTMLFormElement} element */
  const move = (element) => {
    const until_ms = readUntil(element) ?? 0;
    // The server would take a mistyped year for a wish to stop the picks.
    if (until_ms > Date.now()) configure({ until_ms });
    else notify(t("wall.deadline.passed"));
  };
  return dialog(
    t("wall.deadline.title"),
    uncheckedForm(
      move,
      { class: "stack" },
      untilField(deadline),
      reachWarning(),
      problemLine(),
      h("button.primary", t("wall.deadline.move")),
    ),
    table.open && button(t("wall.deadline.stop"), () => configure({ until_ms: 0 })),
  );
}

/** @param {ClassTable} table */
function classLinkDialog(table) {
  const watch = { href: pathOf("watch", table.name), target: "_blank" };
  return linkDialog(t("wall.link.title"), h("a.button", watch, t("wall.link.secondScreen")));
}

/** @param {ClassTable} table */
function emptyDialog(table) {
  if (table.open || table.progress?.total) return null;
  const start = { label: t("wall.empty.start"), action: () => command({ type: "next" }) };
  return confirmDialog(t("wall.empty.title"), null, [start]);
}

/** @param {ClassTable} table */
function revealDialog(table) {
  const deadline = deadlineOf(table);
  if (!deadline) return null;
  const text = h("p", t("wall.reveal.text", { date: dateTimeText(deadline) }));
  const reveal = { label: t("wall.reveal.now"), action: () => command({ type: "close" }) };
  return confirmDialog(t("wall.reveal.title"), text, [reveal]);
}

/** @param {ClassTable} table */
function takeBackDialog({ open, round, progress }) {
  if (!open) return null;
  const text = h("p", t("wall.takeBack.text", { count: progress?.answered }));
  const action = () => command({ type: "take_back" });
  const choice = { label: t("wall.takeBack.confirm"), action };
  return confirmDialog(t("wall.takeBack.title", { round }), text, [choice]);
}

/** @param {ClassTable} table */
function endDialog(table) {
  const closesRound = (table.open || table.sealed) && Boolean(table.progress?.answered);
  const text = closesRound ? t("wall.end.closes", { round: table.round }) : t("wall.end.kept");
  const end = { label: t("wall.end.confirm"), action: () => endClass(table.trend.length) };
  return confirmDialog(t("wall.end.title"), h("p", text), [end]);
}

/** @param {number} seenRounds how many results the wall has shown */
async function endClass(seenRounds) {
  const isEnded = await command({ type: "end" });
  if (!isEnded || state.table?.kind !== "class") return;
  const rounds = state.table.trend.length;
  // A round that the end has just closed is shown first.
  if (rounds === 0) go("/host");
  else if (rounds === seenRounds) go("?debrief");
}
