// The debrief on paper, which is drawn only while the browser prints.

import { svg } from "../charts/chart.js";
import { trendFigures } from "../charts/trend.js";
import { h } from "../dom.js";
import { table } from "../parts.js";
import { dateText, t } from "../words.js";

/** @import { Debrief, Slide } from "../../types.js" */

const WIDTH = 900;
const HEIGHT = 330;

/**
 * @param {Debrief} debrief
 * @param {Slide[]} slides
 */
export function printedPage(debrief, slides) {
  const pictures = slides.map(({ title, subtitle, draw, notes, phoneHeight = 0 }) => {
    const height = Math.max(HEIGHT, phoneHeight * 8);
    return h(
      "section",
      h("h2", title),
      h("p.muted", subtitle),
      svg(WIDTH, height, draw(WIDTH, height)),
      notes.map((note) => h("p.hint", note)),
    );
  });
  return h(
    "article.paper",
    h("h1", h("bdi", debrief.name)),
    h(
      "p.muted",
      dateText(debrief.started_ms),
      " · ",
      t("debrief.joined", { count: debrief.student_count }),
    ),
    table(trendFigures(debrief.rounds, debrief.guesses)),
    pictures,
  );
}
