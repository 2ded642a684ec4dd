// A few averages as labelled bars.

import { h } from "../dom.js";
import { figure } from "../words.js";
import { text } from "./chart.js";

/**
 * @param {{ label: string, value: number | null, style: string }[]} bars
 * @returns {import("../../types.js").Drawing}
 */
export function comparisonBars(bars) {
  return (width, height) => {
    const longest = Math.max(...bars.map(({ value }) => value ?? 0), 1);
    const pitch = Math.min(height / bars.length, 84);
    const thickness = Math.min(pitch - 30, 36);
    return bars.map(({ label, value, style }, index) => {
      const top = index * pitch + 21;
      const length = ((value ?? 0) / longest) * (width - 60);
      const size = width < 400 ? "note" : "";
      return [
        text(style === "own" ? "start share own" : `start ${size}`, 0, top - 6, label),
        h("rect.band", {
          class: style,
          x: 0,
          y: top,
          width: Math.max(length, 2),
          height: thickness,
          rx: 4,
        }),
        text("value start", length + 8, top + thickness / 2 + 6, figure(value)),
      ];
    });
  };
}
