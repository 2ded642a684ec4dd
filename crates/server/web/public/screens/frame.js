// What surrounds every screen but the wall: the bar at the top.

import { h } from "../dom.js";
import { heading, openDialog, quiet } from "../parts.js";
import { state } from "../state.js";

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
