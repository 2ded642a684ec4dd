// The player's own dialog: their ticket, and the ways to become someone else.

import { problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { button, closeDialog, dialog, field, form, problemLine } from "../parts.js";
import { signIn, signOut } from "../session.js";
import { savedTickets, tab } from "../storage.js";
import { state, update } from "../store.js";
import { rich, t } from "../words.js";
import { copyButton } from "./copy.js";

export function accountDialog() {
  const isHost = state.route.page === "host";
  return dialog(
    isHost ? t("account.hostTitle") : t("account.title"),
    tab.ticket && ownTicket(tab.ticket),
    // A seat that is left behind would keep the others waiting.
    !state.seated && [!isHost && button(t("common.someoneElse"), signOut), otherTickets()],
  );
}

/** @param {string} ticket */
function ownTicket(ticket) {
  return [
    h("p.muted", t("account.about")),
    copyButton(t("account.copy"), ticket),
    h("details", h("summary", t("account.show")), h("code.ticket", { dir: "ltr" }, ticket)),
  ];
}

function otherTickets() {
  const switches = savedTickets()
    .filter(({ ticket }) => ticket !== tab.ticket)
    .map(({ ticket, nickname }) => {
      const name = `${nickname}#${ticket.split("-")[0]}`;
      return button(rich("account.switch", { name }), () => switchTo(ticket));
    });
  const input = { name: "ticket", type: "password" };
  const pasteForm = form(
    (value) => switchTo(value("ticket").trim()),
    { key: "paste" },
    field(t("account.another"), input, h("button", t("account.use"))),
    problemLine(),
  );
  return [switches, pasteForm];
}

/** @param {string} ticket */
function switchTo(ticket) {
  signIn({ ticket }).then(closeDialog, (error) => update({ problem: problemOf(error) }));
}
