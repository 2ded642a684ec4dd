// The debrief: one picture at a time, stepped through like slides. The address says which.

import "../wall/wall.css";
import "./debrief.css";
import { chart } from "../charts/chart.js";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { listen } from "../events.js";
import { go } from "../navigation.js";
import {
  button,
  dialog,
  table as figuresTable,
  heading,
  languageSwitch,
  openDialog,
  primary,
  quiet,
} from "../parts.js";
import { useReply } from "../replies.js";
import { loadingScreen, messageScreen } from "../screens/frame.js";
import { state } from "../store.js";
import { isBack, isForward, isFullScreenKey, toggleFullScreen } from "../wall/keys.js";
import { dateText, refusalText, t } from "../words.js";
import { printedPage } from "./print.js";
import { quoteList } from "./quotes.js";
import { savePng, saveSvg } from "./save-chart.js";
import { slidesOf } from "./slides.js";

/** @import { Child, ClassTable, Debrief, Screen, Slide } from "../../types.js" */

/**
 * What the host's debrief has beyond a student's.
 * @typedef {object} Extras
 * @property {Debrief} [other] another class to set beside it
 * @property {Child} [tools]
 * @property {Child} [downloads]
 * @property {(debrief: Debrief, slide: Slide) => Child} [dialog]
 */

const RECORD_CHANGES = ["table", "class_result", "game_over", "configured", "erased"];
let revision = 0;

/** A number that changes whenever the class's record may have. */
export function useRevision() {
  useEffect("debrief revision", () =>
    listen(({ type }) => {
      if (RECORD_CHANGES.includes(type)) revision++;
    }),
  );
  return revision;
}

/**
 * Changes the address without adding a step, so that Back leaves the debrief in one press.
 * @param {{ debrief?: string, other?: string }} changes
 */
export function show(changes) {
  const query = new URLSearchParams({ ...state.route.query, ...changes });
  if (!query.get("other")) query.delete("other");
  go(`?${query}`, { replace: true });
}

/**
 * @param {ClassTable} table
 * @param {Extras} [extras]
 * @returns {Screen}
 */
export function deckScreen(table, extras = {}) {
  const request = /** @type {const} */ ({ type: "debrief", game: table.game });
  const { reply: debrief, problem } = useReply(request, { version: useRevision() });
  if (!debrief) {
    if (!problem || problem.code === "offline") return loadingScreen();
    return messageScreen(t("debrief.title"), refusalText(problem), wayOut(table));
  }

  const slides = slidesOf(debrief, extras.other, table.group_count);
  const place = () =>
    Math.max(
      slides.findIndex(({ id }) => id === state.route.query.debrief),
      0,
    );
  const slide = /** @type {Slide} */ (slides[place()]);
  /**
   * From the address, since a second key may come before the first has been drawn.
   * @param {number} by
   */
  function step(by) {
    const next = slides[place() + by];
    if (next) show({ debrief: next.id });
  }
  /** @param {KeyboardEvent} event */
  function onkey(event) {
    if (isFullScreenKey(event)) toggleFullScreen();
    if (isForward(event)) step(1);
    if (isBack(event)) step(-1);
  }

  const body = h(
    "div.wall.debrief",
    { onclick: giveSpaceBack },
    header(debrief, slide, extras.tools),
    h("main", stage(slide, table)),
    h(
      "footer",
      sections(slides, slide),
      h("span.gap"),
      wayOut(table),
      button("‹", () => step(-1), {
        "aria-label": t("debrief.previous"),
        "aria-disabled": String(place() === 0),
      }),
      primary(t("debrief.next"), () => step(1), {
        "data-focus": true,
        "aria-disabled": String(place() === slides.length - 1),
      }),
    ),
  );
  return {
    key: `debrief ${slide.id}`,
    title: t("debrief.of", { name: debrief.name }),
    news: `${slide.title}. ${slide.subtitle}`,
    wall: true,
    body: [body, state.printing && printedPage(debrief, slides)],
    dialog: dialogOf(debrief, slide, extras),
    onkey,
  };
}

/**
 * Space would press the same button again, when it is meant to go on.
 * @param {{ target: Element, currentTarget: Element }} event
 */
function giveSpaceBack({ target, currentTarget }) {
  const next = currentTarget.querySelector("[data-focus]");
  if (target.closest("button") && next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 * @param {Child} tools
 */
function header(debrief, slide, tools) {
  return h(
    "header",
    h("p.eyebrow", h("bdi", debrief.name), " · ", dateText(debrief.started_ms)),
    h(
      "div.tools",
      quiet(t("debrief.figures"), () => openDialog("figures")),
      quiet(t("debrief.save.title"), () => openDialog("save")),
      tools,
      languageSwitch(),
    ),
    h("div.title", heading(slide.title), h("p.muted", slide.subtitle)),
  );
}

/**
 * @param {Slide} slide
 * @param {ClassTable} table
 */
function stage(slide, { quotes = [] }) {
  const quoted = quotes.filter(({ round }) => slide.id === `round-${round}`);
  return h(
    "div.stage",
    { key: slide.id, style: `--phone-height: ${slide.phoneHeight ?? 22}em` },
    h("div.charts", chart(`${slide.title}. ${slide.subtitle}`, slide.draw), quoteList(quoted)),
    h(
      "div.notes",
      slide.notes.map((note) => h("p", note)),
    ),
  );
}

/**
 * @param {Slide[]} slides
 * @param {Slide} shown
 */
function sections(slides, shown) {
  const firsts = slides.filter(({ section }, index) => section !== slides[index - 1]?.section);
  const tabs = firsts.map(({ id, section }) =>
    quiet(section, () => show({ debrief: id }), {
      "aria-current": section === shown.section && "true",
    }),
  );
  return h("nav", { "aria-label": t("debrief.parts") }, tabs);
}

/** @param {ClassTable} table */
function wayOut({ role, outcome }) {
  if (role === "host" && outcome !== "running") return quiet(t("debrief.done"), () => go("/host"));
  return quiet(t("debrief.back"), () => go(location.pathname));
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 * @param {Extras} extras
 */
function dialogOf(debrief, slide, extras) {
  if (state.dialog === "figures") {
    return dialog(slide.title, h("div.figures", { tabindex: 0 }, slide.figures.map(figuresTable)));
  }
  if (state.dialog !== "save") return extras.dialog?.(debrief, slide);
  return dialog(
    t("debrief.save.title"),
    h("h3", t("debrief.save.chart")),
    h(
      "div.actions",
      button(t("debrief.save.png"), () => savePng(debrief, slide)),
      button(t("debrief.save.svg"), () => saveSvg(debrief, slide)),
    ),
    h("h3", t("debrief.save.whole")),
    button(t("debrief.save.print"), () => print()),
    extras.downloads,
  );
}
