// What a student can do beside picking: give a reason, change their answer, and leave.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { MAX_REASON_CHARS } from "../limits.js";
import { go } from "../navigation.js";
import {
  button,
  closeDialog,
  dialog,
  field,
  form,
  openDialog,
  primary,
  problemLine,
  quiet,
} from "../parts.js";
import { command } from "../session.js";
import { notify, state, update } from "../store.js";
import { t } from "../words.js";

/** @import { ClassTable } from "../../types.js" */

/** @type {{ owner: string, round: number, text: string } | null} a reason that is not yet sent */
let draft = null;

/**
 * It stays through the result, since the last pick closes the round at once. For one who is still
 * typing it stays into the next round, until they have picked again.
 * @param {ClassTable} table
 */
export function reasonForm(table) {
  const { game, reasons, guess, guesses, reason } = table;
  const owner = `${state.me?.id} ${game}`;
  const own = draft?.owner === owner ? draft : null;
  const hasPicked = (guess ?? guesses[table.round - 1] ?? null) !== null;
  const late = !hasPicked && own?.round === table.round - 1 && guesses[own.round - 1] !== null;
  if (!reasons || !(hasPicked || late)) return null;
  const round = late ? table.round - 1 : table.round;
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => {
    draft = { owner, round, text: target.value };
  };
  /** @param {string} text */
  const send = async (text) => {
    if (!(await command({ type: "reason", round, text: text.replace(/\s+/g, " ") }))) return;
    draft = null;
    if (late) notify(t("student.reason.sent"));
  };
  const props = { id: "reason", name: "reason", dir: "auto", rows: 3, required: true, oninput };
  const box = h(
    "textarea",
    { ...props, maxlength: MAX_REASON_CHARS },
    own?.round === round ? own.text : reason,
  );
  const isSent = reason && !late;
  return form(
    (value) => send(value("reason")),
    { class: "card", key: `reason ${round}` },
    late && h("p.eyebrow", t("class.round", { round })),
    h("div.field", h("label", { for: "reason" }, t("student.reason.label")), box),
    h("button", t("pick.send")),
    h("p.hint", { role: "status" }, isSent ? t("student.reason.sent") : t("student.reason.hint")),
  );
}

/**
 * On every screen, so that a slip is seen.
 * @param {ClassTable} table
 */
export function ownAnswer({ ask: question, answer }) {
  if (!question || !answer) return null;
  return h(
    "div.card.answer",
    h("p", h("span.hint", h("bdi", question)), h("br"), h("b", h("bdi", answer))),
    button(t("student.answer.change"), () => openDialog("answer")),
  );
}

export const leaveButton = () => quiet(t("student.leave"), () => openDialog("leave"));

/** @param {ClassTable} table */
export function membershipDialog(table) {
  if (state.dialog === "answer") {
    const input = { name: "answer", value: table.answer, "data-focus": true };
    const answerField = field(h("bdi", table.ask), input, h("button", t("student.answer.save")));
    const content = form((value) => changeAnswer(value("answer")), {}, answerField, problemLine());
    return dialog(t("student.answer.change"), content);
  }
  if (state.dialog !== "leave") return null;
  return dialog(
    t("student.leave"),
    h("p", t("student.leaveWhy")),
    h("div.actions", button(t("common.cancel"), closeDialog), primary(t("student.leave"), leave)),
  );
}

/** @param {string} text */
async function changeAnswer(text) {
  try {
    await ask({ type: "answer", text });
    closeDialog();
    notify(t("student.answer.changed"));
  } catch (error) {
    update({ problem: problemOf(error) });
  }
}

async function leave() {
  if (await command({ type: "leave" })) go("/");
}
