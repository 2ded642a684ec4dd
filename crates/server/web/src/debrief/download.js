// Files to take away: a chart that stands alone on a slide, and the class's data.

import { text } from "../charts/chart.js";
import { ask, problemOf } from "../connection/index.js";
import { h, render } from "../dom.js";
import { notify } from "../store.js";
import { dateText } from "./classes.js";

/** @import { Debrief, Format, Slide } from "../../types.js" */

const WIDTH = 960;
const HEIGHT = 540;
const MARGIN = 32;
const PNG_SCALE = 2;
const NOTE_LINE = 15;
const SHAPE_STYLES = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const TEXT_STYLES = ["fill", "font-size", "font-weight", "text-anchor"];
// A browser may still be reading a file's address after the click that saves it.
const URL_LIFE_MS = 60000;

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
function slideSvg(debrief, slide) {
  const notes = [...slide.notes, `${debrief.name}, ${dateText(debrief)}`];
  const notesTop = HEIGHT - 10 - notes.length * NOTE_LINE;
  const chartTop = 92;
  const size = { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` };
  const picture = h(
    "svg.chart",
    { ...size, "font-family": "Helvetica, Arial, sans-serif" },
    h("title", slide.title),
    h("rect.sheet", { width: WIDTH, height: HEIGHT }),
    text("start headline", MARGIN, 48, slide.title),
    text("start tick subtitle", MARGIN, 72, slide.subtitle),
    h(
      "g",
      { transform: `translate(${MARGIN} ${chartTop})` },
      slide.draw(WIDTH - 2 * MARGIN, notesTop - chartTop - 16),
    ),
    notes.map((note, index) =>
      text("start tick note", MARGIN, notesTop + 8 + index * NOTE_LINE, note),
    ),
  );

  // The file has no style sheet, so each shape is given the look that it has on white paper.
  const holder = Object.assign(document.createElement("div"), { className: "paper unseen" });
  document.body.append(holder);
  render(holder, picture);
  for (const shape of holder.querySelectorAll("rect, circle, path, polygon, polyline, text")) {
    const style = getComputedStyle(shape);
    for (const name of shape.tagName === "text" ? TEXT_STYLES : SHAPE_STYLES) {
      shape.setAttribute(name, style.getPropertyValue(name).replaceAll("px", ""));
    }
  }
  const markup = new XMLSerializer().serializeToString(holder.firstChild ?? holder);
  holder.remove();
  return new Blob([markup], { type: "image/svg+xml" });
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
const fileName = (debrief, slide) =>
  `${debrief.name} ${slide.id}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
export function saveSvg(debrief, slide) {
  save(slideSvg(debrief, slide), `${fileName(debrief, slide)}.svg`);
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
export async function savePng(debrief, slide) {
  const image = new Image();
  image.src = urlOf(slideSvg(debrief, slide));
  await image.decode();
  const size = { width: WIDTH * PNG_SCALE, height: HEIGHT * PNG_SCALE };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  canvas.toBlob((png) => png && save(png, `${fileName(debrief, slide)}.png`));
}

let fetching = false;

/**
 * @param {number} game
 * @param {Format} format
 */
export async function saveData(game, format) {
  // The server keeps one file at a time for a connection.
  if (fetching) return;
  fetching = true;
  try {
    const parts = [];
    let offset = 0;
    for (;;) {
      const { data, size, name } = await ask({ type: "export", game, format, offset }, "export");
      const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
      parts.push(bytes);
      offset += bytes.length;
      if (offset >= size) return save(new Blob(parts, { type: "application/octet-stream" }), name);
    }
  } catch (error) {
    notify(problemOf(error).message);
  } finally {
    fetching = false;
  }
}

/** @param {Blob} blob */
function urlOf(blob) {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), URL_LIFE_MS);
  return url;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
function save(blob, name) {
  Object.assign(document.createElement("a"), { href: urlOf(blob), download: name }).click();
}
