// What all charts share. Their unit is a sixteenth of the font size around them, so one drawing
// serves a phone, a wall and a slide, and its labels are as legible as the text beside it.

import "./chart.css";
import { h, render } from "../dom.js";
import { language } from "../language.js";
import { exact } from "../words.js";

/** @import { Child, ClassResult, Drawing, Props } from "../../types.js" */

class FittedChart extends HTMLElement {
  /** @type {Drawing} */
  drawing = () => null;
  size = { width: 0, height: 0 };
  observer = new ResizeObserver(([entry]) => {
    const unit = Number.parseFloat(getComputedStyle(this).fontSize) / 16;
    const box = entry?.contentRect;
    if (box) this.size = { width: box.width / unit, height: box.height / unit };
    this.draw = this.drawing;
  });

  connectedCallback() {
    this.observer.observe(this);
  }

  disconnectedCallback() {
    this.observer.disconnect();
  }

  /** @param {Drawing} drawing */
  set draw(drawing) {
    this.drawing = drawing;
    const { width, height } = this.size;
    if (width && height) render(this, svg(width, height, drawing(width, height)));
  }
}
customElements.define("fitted-chart", FittedChart);

/**
 * A chart that fills the box which the style sheet gives it.
 * @param {string} label
 * @param {Drawing} draw
 * @param {Props} [props]
 */
export const chart = (label, draw, props) =>
  h("fitted-chart", { role: "img", "aria-label": label, draw, ...props });

/**
 * @param {number} width
 * @param {number} height
 * @param {Child} content
 */
export const svg = (width, height, content) =>
  h("svg.chart", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, content);

/**
 * A chart runs from left to right in every language, but each label reads in its own direction.
 * @param {string} classes
 * @param {number} x
 * @param {number} y
 * @param {string | number} content
 */
export function text(classes, x, y, content) {
  const label = typeof content === "number" ? exact(content) : content;
  return h(
    "text",
    { class: classes, x, y },
    language.isRightToLeft ? `\u2068${label}\u2069` : label,
  );
}

/**
 * Whether it is the result of several groups together, which has no one target.
 * @param {ClassResult} result
 */
export const hasGroups = ({ groups = [] }) => groups.length > 1;

/**
 * @param {string} classes
 * @param {number[][]} points
 */
export const line = (classes, ...points) =>
  h("polyline", { class: classes, points: points.join(" ") });

/**
 * Bars that stand on `base`, as one shape: an element for each would be a third of a result's work.
 * @param {string} classes
 * @param {number} base
 * @param {{ x: number, width: number, height: number }[]} boxes
 */
export function bars(classes, base, boxes) {
  const outlines = boxes.map(({ x, width, height }) => {
    const r = Math.min(width / 5, height, 3);
    const roundedTop = `q0 ${-r} ${r} ${-r}h${width - 2 * r}q${r} 0 ${r} ${r}`;
    return `M${x} ${base}v${r - height}${roundedTop}V${base}z`;
  });
  return boxes.length > 0 && h("path", { class: classes, d: outlines.join("") });
}

/**
 * Round numbers from 0 to `end`, in no more than `most` steps.
 * @param {number} end
 * @param {number} most
 */
export function ticks(end, most) {
  const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];
  const step = steps.find((size) => end / size <= most) ?? 5000;
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

/**
 * Gives each label a place near its own `x`, at least `gap` from the next and within the bounds.
 * @template {{ x: number }} T
 * @param {T[]} labels
 * @param {number} gap
 * @param {number} low
 * @param {number} high
 */
export function spread(labels, gap, low, high) {
  const sorted = [...labels].sort((a, b) => a.x - b.x);
  // With each label's share of the gaps taken off, the places only have to be in order. The mean
  // of the highest before and the lowest after is, and it moves a crowd equally both ways.
  const packed = sorted.map(({ x }, index) => x - index * gap);
  const last = high - (sorted.length - 1) * gap;
  return sorted.map((label, index) => {
    const place = (Math.max(...packed.slice(0, index + 1)) + Math.min(...packed.slice(index))) / 2;
    return { ...label, place: Math.min(Math.max(place, low), last) + index * gap };
  });
}
