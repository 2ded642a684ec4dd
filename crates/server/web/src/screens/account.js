// The player's own dialog: their ticket and, in a class, their answer to the host's question.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { button, closeDialog, dialog, field, form, problemLine } from "../parts.js";
import { beSomeoneElse, goTo, want } from "../session.js";
import { notify, state, update } from "../store.js";
import { savedTickets, tab } from "../storage.js";

export function accountDialog() {
  const isHost = state.route.page === "host";
  // A student's seat outlasts a broken connection.
  const isStudent = state.table?.kind === "class" && !state.over && !isHost;
  const isFree = !state.seated && !isStudent;
  const warning = "Whoever sees it can take your place, so keep it off the projector.";
  return dialog(
    isHost ? "Your ticket" : "About you",
    isStudent && answerForm(),
    tab.ticket && [
      h("p.muted", `Your ticket lets you carry on from another device. ${warning}`),
      h("details", h("summary", "Show my ticket"), h("code.ticket", tab.ticket)),
    ],
    isFree && otherTickets(),
    isFree && !isHost && button("Play as someone else", beSomeoneElse),
    isStudent && button("Leave the class", () => goTo("home")),
  );
}

function answerForm() {
  const { table } = state;
  if (table?.kind !== "class" || !table.ask) return null;
  const input = { name: "answer", value: table.answer };
  const answerField = field(h("bdi", table.ask), input, h("button", "Correct"));
  return form((value) => correctAnswer(value("answer")), {}, answerField, problemLine());
}

/** @param {string} text */
async function correctAnswer(text) {
  try {
    await ask({ type: "answer", text }, "table");
    closeDialog();
    notify("Your answer is corrected.");
  } catch (error) {
    update({ problem: problemOf(error), notice: "" });
  }
}

function otherTickets() {
  const pasteForm = form(
    (value) => want({ hello: { ticket: value("ticket") } }),
    {},
    field("Use another ticket", { name: "ticket", type: "password" }, h("button", "Use")),
    problemLine(),
  );
  const switches = savedTickets()
    .filter(({ ticket }) => ticket !== tab.ticket)
    .map(({ ticket, nickname }) => {
      const label = ["Switch to ", h("bdi", `${nickname}#${ticket.split("-")[0]}`)];
      return button(label, () => want({ hello: { ticket } }));
    });
  return [pasteForm, switches];
}
