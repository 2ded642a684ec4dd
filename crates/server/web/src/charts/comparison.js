// A few averages as labelled bars.

import "./more-charts.css";
import { h } from "../dom.js";
import { figure } from "../words.js";
import { text } from "./chart.js";
import { wrap } from "./measure.js";

const LINE = 18;

/**
 * @param {{ label: string, value: number | null, style: string }[]} bars
 * @returns {import("../../types.js").Drawing}
 */
export function comparisonBars(bars) {
  return (width, height) => {
    const longest = Math.max(...bars.map(({ value }) => value ?? 0), 1);
    const rows = bars.map((bar) => ({ ...bar, lines: wrap(bar.label, width, 15, "bold") }));
    const labelsHeight = rows.flatMap(({ lines }) => lines).length * LINE;
    const room = Math.min((height - labelsHeight) / bars.length, 64);
    const thickness = Math.max(room * 0.6, 8);
    let y = 0;
    return rows.map(({ lines, value, style }) => {
      const top = y + lines.length * LINE + 2;
      const length = ((value ?? 0) / longest) * (width - 64);
      const labels = lines.map((label, index) =>
        text(style === "own" ? "start share own" : "start", 0, y + 14 + index * LINE, label),
      );
      y += lines.length * LINE + room;
      const band = { x: 0, y: top, width: Math.max(length, 2), height: thickness, rx: 4 };
      return [
        labels,
        h("rect.band", { class: style, ...band }),
        text("value start", length + 8, top + thickness / 2 + 6, figure(value)),
      ];
    });
  };
}
