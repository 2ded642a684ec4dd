// The player's own dialog: their ticket and, in a class, their answer to the host's question.

import { h } from "../dom.js";
import { button, dialog, field, form, problemLine } from "../parts.js";
import { beSomeoneElse, goTo, want } from "../session.js";
import { state } from "../state.js";
import { remember, savedTickets, tab } from "../tickets.js";

export function accountDialog() {
  const isHost = state.route.page === "host";
  const isStudent = state.seated && state.table?.kind === "class" && !isHost;
  const warning = "Whoever sees it can take your place, so keep it off the projector.";
  return dialog(
    isHost ? "Your ticket" : "About you",
    isStudent && answerForm(),
    tab.ticket && [
      h("p.muted", `Your ticket lets you carry on from another device. ${warning}`),
      h("details", h("summary", "Show my ticket"), h("code.ticket", tab.ticket)),
    ],
    !state.seated && otherTickets(),
    !state.seated && !isHost && button("Play as someone else", beSomeoneElse),
    isStudent && button("Leave the class", () => goTo("home")),
  );
}

/** A student who joins again with another answer keeps their picks. */
function answerForm() {
  const question = state.about?.ask;
  if (!question) return null;
  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    remember({ answer: { question, text: value("answer") } });
    goTo("join", state.route.name, { answer: value("answer") });
  };
  const input = { name: "answer", value: tab.answer?.question === question && tab.answer.text };
  return form(onSubmit, {}, field(h("bdi", question), input, h("button", "Correct")));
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
