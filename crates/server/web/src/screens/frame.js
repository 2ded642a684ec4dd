// What surrounds every screen but the wall: the bar at the top.

import { h } from "../dom.js";
import { heading, languageSwitch, openDialog, quiet, waitingDots } from "../parts.js";
import { state } from "../store.js";
import { t } from "../words.js";

/** @import { Child, Screen } from "../../types.js" */

const LOGO = document.querySelector("link[rel=icon]")?.getAttribute("href");

/**
 * @param {string} layout the classes of the main element
 * @param {Child[]} content
 */
export function frame(layout, ...content) {
  const { me, route } = state;
  const place = state.table?.name ?? "Parlor";
  const who = route.page === "host" ? me && t("common.ticket") : me?.nickname;
  return [
    h(
      "header.top",
      h("span.brand", h("img", { src: LOGO, alt: "" }), h("bdi", place)),
      who && state.connection !== "replaced" && quiet(h("bdi", who), () => openDialog("account")),
      languageSwitch(),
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

/** @returns {Screen} */
export function loadingScreen() {
  const body = frame("column middle", h("h1.unseen", t("common.connecting")), waitingDots());
  return { key: "loading", title: "Parlor", body };
}

export const homeLink = () => h("a.button", { href: "/" }, t("common.home"));
