// One round of a small game: each pick where it fell, and the target.

import "./more-charts.css";
import { h } from "../dom.js";
import { exact, figure, nameText, t } from "../words.js";
import { line, spread, text, ticks } from "./chart.js";
import { shorten, textWidth } from "./measure.js";

/** @import { Drawing, RoundResult } from "../../types.js" */

const AXIS_ENDS = [10, 20, 50];
// How near to a mark a number of the axis may stand.
const CLEARANCE = 12;

/**
 * @param {RoundResult} result
 * @param {number | undefined} ownId
 * @returns {Drawing}
 */
export function numberLine(result, ownId) {
  return (width, height) => {
    const picks = result.players.flatMap(({ guess, ...rest }) =>
      guess === null ? [] : { ...rest, guess },
    );
    const end = AXIS_ENDS.find((limit) => picks.every(({ guess }) => guess <= limit)) ?? 100;
    const axis = height - 68;
    /** @param {number} value */
    const x = (value) => 14 + (value / end) * (width - 28);

    const gap = Math.min(width / picks.length, 76);
    const placed = picks.map((pick) => ({ ...pick, x: x(pick.guess) }));
    const players = spread(placed, gap, gap / 2, width - gap / 2).map((pick) => {
      const won = pick.outcome === "winner";
      const name =
        pick.player.id === ownId ? t("histogram.you") : shorten(nameText(pick.player), gap - 4);
      return [
        line("leader", [pick.place, 38], [pick.x, axis - 12], [pick.x, axis]),
        text("tick", pick.place, 12, name),
        text(
          won ? "value target" : "value",
          pick.place,
          32,
          `${won ? "★" : ""}${exact(pick.guess)}`,
        ),
        h("circle.dot", { class: won && "won", cx: pick.x, cy: axis, r: 6 }),
      ];
    });
    const figures = [
      {
        name: t("histogram.target"),
        style: "target",
        value: result.target,
        x: x(result.target ?? 0),
      },
      {
        name: t("histogram.mean"),
        style: "average",
        value: result.average,
        x: x(result.average ?? 0),
      },
    ];
    const room = Math.max(60, ...figures.map(({ name }) => textWidth(name) + 8));
    const marks = spread(figures, room, room / 2, width - room / 2).map((mark) => [
      line(mark.style, [mark.x, axis - 10], [mark.x, axis + 24], [mark.place, axis + 33]),
      text(mark.style, mark.place, axis + 47, mark.name),
      text(`${mark.style} value`, mark.place, axis + 66, figure(mark.value)),
    ]);
    const scale = ticks(end, 2)
      .filter((value) => figures.every((mark) => Math.abs(mark.x - x(value)) > CLEARANCE))
      .map((value) => text("tick", x(value), axis + 21, value));
    return [line("axis", [0, axis], [width, axis]), scale, h("g.marks", marks, players)];
  };
}
