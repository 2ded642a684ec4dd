// The reasons that the host has put on the wall. They have no names.

import "./quotes.css";
import { h } from "../dom.js";
import { exact, t } from "../words.js";

/** @import { Quote } from "../../types.js" */

// In characters: what a quote's pick and margins take, and what a column holds at the usual size.
const FRAME = 60;
const COLUMN = 600;
// Text that would need more than this many columns takes the place of the chart beside it.
const BESIDE_CHART = 1.4;
const WHOLE_WALL = 3;

/**
 * The more there is, the smaller it is set, since the wall does not scroll.
 * @param {Quote[]} quotes
 */
export function quoteList(quotes) {
  if (quotes.length === 0) return false;
  const columns = quotes.reduce((sum, { text }) => sum + FRAME + lengthOf(text), 0) / COLUMN;
  const isWide = columns > BESIDE_CHART;
  const size = Math.min(Math.sqrt((isWide ? WHOLE_WALL : 1) / columns), 1.2);
  const items = quotes.map(({ guess, text }) => h("li", h("b", exact(guess)), " ", h("bdi", text)));
  const props = { class: isWide && "wide", style: `--size: ${size}em` };
  return h("ul.quotes", { ...props, "aria-label": t("debrief.reasons.onWall") }, items);
}

/**
 * Chinese and Japanese characters, and emoji, are twice as wide as letters.
 * @param {string} text
 */
const lengthOf = (text) => text.replace(/[\u{2e80}-\u{1faff}]/gu, "..").length;
