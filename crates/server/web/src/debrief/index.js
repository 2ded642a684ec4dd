// The debrief: one picture at a time, stepped through like slides.

import { chart } from "../charts/chart.js";
import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import {
  button,
  closeDialog,
  dialog,
  heading,
  openDialog,
  primary,
  quiet,
  table,
} from "../parts.js";
import { goTo } from "../session.js";
import { notify, state, update } from "../store.js";
import { remember, tab } from "../storage.js";
import { isBack, isForward, toggleFullScreen } from "../wall/keys.js";
import { dateText, earlierClasses, lessonButton } from "./classes.js";
import { saveData, savePng, saveSvg } from "./download.js";
import { printedPage } from "./print.js";
import { slidesOf } from "./slides.js";

/** @import { Debrief, Screen, Slide } from "../../types.js" */

/** @type {Debrief | null} */
let other = null;

const isHost = () => state.route.page === "host";

/** @param {Slide[]} slides */
function placeIn(slides) {
  const index = slides.findIndex(({ id }) => id === tab.debrief?.slide);
  return Math.max(index, 0);
}

/** @returns {Screen} */
export function screen() {
  const debrief = /** @type {Debrief} */ (state.debrief);
  if (tab.debrief?.game !== debrief.game) remember({ debrief: { game: debrief.game, slide: "" } });
  loadOther();
  const compared = other?.game === tab.debrief?.other ? other : null;
  const slides = slidesOf(debrief, compared);
  const index = placeIn(slides);
  const slide = /** @type {Slide} */ (slides[index]);
  /** @param {Slide | undefined} next */
  const show = (next) => next && change({ slide: next.id });
  /**
   * Not from `index`, since a second key may come before the first has been drawn.
   * @param {number} by
   */
  const step = (by) => show(slides[placeIn(slides) + by]);

  const sections = slides.filter(({ section }, at) => section !== slides[at - 1]?.section);
  const tabs = sections.map((first) =>
    quiet(first.section, () => show(first), {
      "aria-current": first.section === slide.section && "true",
    }),
  );
  const body = h(
    "div.wall.debrief",
    h(
      "header",
      h(
        "div.title",
        h("p.eyebrow", h("bdi", debrief.name), ` · ${dateText(debrief)}`),
        heading(slide.title),
        h("p.muted", slide.subtitle),
      ),
      h(
        "div.tools",
        isHost() && earlierClasses().length > 1 && quiet("Compare", () => openDialog("compare")),
        quiet("Figures", () => openDialog("figures")),
        quiet("Save", () => openDialog("save")),
        isHost() && button("Workbook", () => saveData(debrief.game, "xlsx")),
      ),
    ),
    h(
      "main",
      h(
        "div.stage.result",
        { key: slide.id, style: `--phone-height: ${slide.phoneHeight ?? 22}em` },
        h("div.charts", chart(`${slide.title}. ${slide.subtitle}`, slide.draw)),
        h(
          "div.notes",
          slide.notes.map((note) => h("p", note)),
        ),
      ),
    ),
    h(
      "footer",
      h("nav", { "aria-label": "Parts of the debrief" }, tabs),
      h("span.gap"),
      quiet(state.seated ? "Back to the class" : "Done", close),
      button("‹", () => step(-1), {
        "aria-label": "Previous",
        "aria-disabled": String(index === 0),
      }),
      primary("Next ›", () => step(1), {
        "data-focus": true,
        "aria-disabled": String(index === slides.length - 1),
      }),
    ),
  );
  /** @param {KeyboardEvent} event */
  const onkey = (event) => {
    if (event.key === "f") toggleFullScreen();
    if (isForward(event)) step(1);
    if (isBack(event)) step(-1);
  };
  return {
    key: `debrief ${slide.id}`,
    title: `Debrief of ${debrief.name}`,
    news: `${slide.title}. ${slide.subtitle}`,
    wall: true,
    body: [body, state.printing && printedPage(debrief, slides)],
    dialog: dialogFor(debrief, slide),
    onkey,
  };
}

/** @param {{ slide?: string, other?: number }} changes */
function change(changes) {
  if (tab.debrief) remember({ debrief: { ...tab.debrief, ...changes } });
  update();
}

function close() {
  remember({ debrief: undefined });
  if (isHost() && !state.seated) goTo("host");
  else update({ debrief: null });
}

/** @type {number | undefined} */
let requestedOther;

async function loadOther() {
  const game = tab.debrief?.other;
  if (game === undefined || game === requestedOther || state.link !== "open") return;
  requestedOther = game;
  try {
    other = await ask({ type: "debrief", game }, "debrief");
    update();
  } catch (error) {
    notify(problemOf(error).message);
    requestedOther = undefined;
    change({ other: undefined });
  }
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
function dialogFor(debrief, slide) {
  if (state.dialog === "figures") {
    return dialog(slide.title, h("div.figures", { tabindex: 0 }, slide.figures.map(table)));
  }
  if (state.dialog === "compare") return compareDialog(debrief);
  if (state.dialog !== "save") return null;
  return dialog(
    "Save",
    h("h3", "This chart, for a slide"),
    h(
      "div.actions",
      button("PNG", () => savePng(debrief, slide)),
      button("SVG", () => saveSvg(debrief, slide)),
    ),
    h("h3", "The whole debrief"),
    button("Print", () => print()),
    isHost() && [
      h("h3", "The data"),
      h(
        "div.actions",
        primary("Workbook (.xlsx)", () => saveData(debrief.game, "xlsx")),
        button("CSV", () => saveData(debrief.game, "csv")),
      ),
      h(
        "p.hint",
        "The workbook has the picks, the rounds and the students. The CSV is for R and pandas.",
      ),
    ],
  );
}

/** @param {Debrief} debrief */
function compareDialog(debrief) {
  /** @param {number | undefined} game */
  const choose = (game) => {
    change({ other: game, slide: game === undefined ? tab.debrief?.slide : "others by round" });
    closeDialog();
  };
  const items = earlierClasses()
    .filter(({ game, round_count }) => game !== debrief.game && round_count > 0)
    .map((lesson) => lessonButton(lesson, choose));
  const none = tab.debrief?.other !== undefined && quiet("No other class", () => choose(undefined));
  return dialog("Compare with another class", items, none);
}
