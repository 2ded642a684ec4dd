// What surrounds every screen but the wall: the bar at the top, and the player's own dialog.

import { h } from "../dom.js";
import { button, dialog, field, form, heading, openDialog, problemLine, quiet } from "../parts.js";
import { beSomeoneElse, goTo, want } from "../session.js";
import { state } from "../state.js";
import { savedTickets, tab } from "../tickets.js";

/** @import { Child, Screen } from "../../types.js" */

const LOGO = document.querySelector("link[rel=icon]")?.getAttribute("href");

/**
 * @param {string} layout the classes of the main element
 * @param {Child[]} content
 */
export function frame(layout, ...content) {
  const { me, route } = state;
  const place = state.table?.name ?? state.pair?.room ?? state.missed?.name ?? "Parlor";
  const who = route.page === "host" ? "Ticket" : me?.nickname;
  return [
    h(
      "header.top",
      h("span.brand", h("img", { src: LOGO, alt: "" }), h("bdi", place)),
      who && state.link !== "replaced" && quiet(h("bdi", who), () => openDialog("account")),
    ),
    h("main", { class: layout }, content),
  ];
}

/**
 * A plain sentence and a way on.
 * @param {string} title
 * @param {Child} text
 * @param {Child[]} actions
 * @returns {Screen}
 */
export function messageScreen(title, text, ...actions) {
  const body = frame("column middle", heading(title), h("p.muted", text), actions);
  return { key: title, title, news: title, body };
}

export function accountDialog() {
  const isHost = state.route.page === "host";
  const isStudent = state.seated && state.table?.kind === "class" && !isHost;
  const warning = "Whoever sees it can take your place, so keep it off the projector.";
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
  return dialog(
    "Your ticket",
    tab.ticket && [
      h("p.muted", `With your ticket you are you on another device. ${warning}`),
      h("details", h("summary", "Show my ticket"), h("code.ticket", tab.ticket)),
    ],
    !state.seated && [pasteForm, switches],
    !state.seated && !isHost && button("Play as someone else", beSomeoneElse),
    isStudent && button("Leave the class", () => goTo("home")),
  );
}
