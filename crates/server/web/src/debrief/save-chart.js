// A chart that stands alone on a slide, as a file.

import { FONT_FAMILY, wrap } from "../charts/measure.js";
import { h, render } from "../dom.js";
import { language } from "../language.js";
import { closeDialog } from "../parts.js";
import { classLabel } from "./others.js";
import { saveFile, urlOf } from "./save-file.js";

/** @import { Debrief, Slide } from "../../types.js" */

const WIDTH = 960;
const HEIGHT = 540;
const MARGIN = 32;
const INNER_WIDTH = WIDTH - 2 * MARGIN;
const LINE_HEIGHT = 1.3;
/** As debrief.css sets them. */
const FONTS = /** @type {const} */ ({
  headline: { size: 28, weight: "bold" },
  subtitle: { size: 15, weight: "normal" },
  footnote: { size: 12, weight: "normal" },
});
const PNG_SCALE = 2;
const SHAPE_STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linejoin",
];
const TEXT_STYLES = ["fill", "font-size", "font-weight", "text-anchor"];

/**
 * Paragraphs in lines that fit the slide, and how much height they take.
 * @param {string[]} paragraphs
 * @param {keyof typeof FONTS} name
 */
function textBlock(paragraphs, name) {
  const { size, weight } = FONTS[name];
  const lines = paragraphs.flatMap((paragraph) => wrap(paragraph, INNER_WIDTH, size, weight));
  const props = {
    class: `start ${name}`,
    direction: language.isRightToLeft ? "rtl" : "ltr",
    x: language.isRightToLeft ? WIDTH - MARGIN : MARGIN,
  };
  return {
    height: lines.length * size * LINE_HEIGHT,
    /** @param {number} top */
    at: (top) =>
      lines.map((line, index) =>
        h("text", { ...props, y: top + size * (1 + index * LINE_HEIGHT) }, line),
      ),
  };
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
function picture(debrief, slide) {
  const title = textBlock([slide.title], "headline");
  const subtitle = textBlock([slide.subtitle], "subtitle");
  const notes = textBlock([...slide.notes, classLabel(debrief)], "footnote");
  const subtitleTop = 20 + title.height;
  const chartTop = subtitleTop + subtitle.height + 14;
  const notesTop = HEIGHT - 14 - notes.height;
  const drawing = slide.draw(INNER_WIDTH, notesTop - chartTop - 12);
  const size = { width: WIDTH, height: HEIGHT };
  return h(
    "svg.chart",
    { ...size, viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "font-family": FONT_FAMILY },
    h("title", slide.title),
    h("rect.sheet", size),
    title.at(20),
    subtitle.at(subtitleTop),
    h("g", { transform: `translate(${MARGIN} ${chartTop})` }, drawing),
    notes.at(notesTop),
  );
}

/**
 * The file has no style sheet, so each shape is given the look that it has on white paper.
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
function svgFile(debrief, slide) {
  const holder = Object.assign(document.createElement("div"), { className: "paper unseen" });
  document.body.append(holder);
  render(holder, picture(debrief, slide));
  for (const shape of holder.querySelectorAll("rect, circle, path, polyline, text")) {
    const style = getComputedStyle(shape);
    for (const name of shape.tagName === "text" ? TEXT_STYLES : SHAPE_STYLES) {
      shape.setAttribute(name, style.getPropertyValue(name).replace(/px/g, ""));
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
  saveFile(svgFile(debrief, slide), `${fileName(debrief, slide)}.svg`);
  closeDialog();
}

/**
 * @param {Debrief} debrief
 * @param {Slide} slide
 */
export async function savePng(debrief, slide) {
  const image = new Image();
  image.src = urlOf(svgFile(debrief, slide));
  closeDialog();
  await image.decode();
  const size = { width: WIDTH * PNG_SCALE, height: HEIGHT * PNG_SCALE };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  canvas.toBlob((png) => png && saveFile(png, `${fileName(debrief, slide)}.png`));
}
