// The tic-tac-toe board. It runs left to right in every language, as its rows and columns do.

import "./board.css";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { command } from "../session.js";
import { paragraph, t } from "../words.js";

/** @import { Pair } from "../../types.js" */

const EMPTY = ".........";
/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

let isMoving = false;

/** @param {Pair} pair */
export function board({ board: position, symbol, result, ending }) {
  const { cells = EMPTY, turn, ply = 0, line = [] } = position ?? {};
  const canMove = turn === symbol && symbol !== null && !result && !ending;
  const buttons = [...cells].map((cell, index) => {
    const row = Math.floor(index / 3) + 1;
    const col = (index % 3) + 1;
    const isFree = canMove && cell === ".";
    const hasWon = line.includes(index);
    const values = { row, column: col, mark: cellText(cell) };
    return button(cell !== "." && markShape(cell), () => isFree && move(row, col, ply), {
      class: hasWon && "won",
      "aria-label": hasWon ? t("games.board.winningCell", values) : t("games.board.cell", values),
      "aria-disabled": String(!isFree),
    });
  });
  const props = { role: "group", dir: "ltr", "aria-label": t("games.board.title") };
  return h("div.board", { ...props, onkeydown: moveFocus }, buttons, winningLine(line));
}

/**
 * A second tap before the reply is no second move.
 * @param {number} row
 * @param {number} col
 * @param {number} ply
 */
async function move(row, col, ply) {
  if (isMoving) return;
  isMoving = true;
  await command({ type: "move", row, col, ply });
  isMoving = false;
}

/** @param {string} cell */
const cellText = (cell) => (cell === "." ? t("games.board.empty") : cell);

/** @param {string} cells */
export function boardText(cells) {
  const rows = [0, 1, 2].map((index) => {
    const [left, middle, right] = [...cells.slice(index * 3)].map(cellText);
    return t("games.board.row", { row: index + 1, left, middle, right });
  });
  return paragraph(...rows);
}

/** @param {string} mark */
export function markShape(mark) {
  const shape =
    mark === "O"
      ? h("circle", { cx: 50, cy: 50, r: 27, pathLength: 1 })
      : h("path", { d: "M26 26L74 74M74 26L26 74", pathLength: 1 });
  const props = { key: mark, class: mark, viewBox: "0 0 100 100", "aria-hidden": "true" };
  return h("svg.mark", props, shape);
}

/** @param {KeyboardEvent & { currentTarget: HTMLElement, target: HTMLButtonElement }} event */
function moveFocus(event) {
  const step = ARROW_STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const cells = [...event.currentTarget.querySelectorAll("button")];
  cells[cells.indexOf(event.target) + step]?.focus();
}

/** @param {number[]} cells */
function winningLine(cells) {
  if (cells.length !== 3) return null;
  const points = cells.map((cell) => `${(cell % 3) + 0.5},${Math.floor(cell / 3) + 0.5}`);
  const stroke = h("polyline", { points: points.join(" "), pathLength: 1 });
  return h("svg.strike", { viewBox: "0 0 3 3", "aria-hidden": "true" }, stroke);
}
