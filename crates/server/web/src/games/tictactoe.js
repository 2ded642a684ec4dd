import { h } from "../dom.js";
import { button, heading, playerName, primary, problemLine, waitingDots } from "../parts.js";
import { chatPanel } from "../screens/chat.js";
import { frame } from "../screens/frame.js";
import { command, want } from "../session.js";
import { notify, state, update } from "../store.js";
import { remember, tab } from "../storage.js";
import { count, nameText } from "../words.js";
import { clock, invitation, leave, leaveButton, leaveDialog } from "./table.js";

/** @import { Hello, Mark, Pair, Screen } from "../../types.js" */

/** @type {Record<string, string>} */
const ENDINGS = {
  partner_left: "Sorry, your partner disconnected",
  no_replay: "No replay this time",
  link_lost: "The connection broke, which ends the game",
  shutdown: "The server was stopped",
};
/** @type {Record<string, number>} */
const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

/**
 * @param {string | null} room
 * @param {Hello} [hello]
 */
export function playTicTacToe(room, hello) {
  want({ hello, request: { type: "pair", room, stay: true } });
}

addEventListener("pagehide", () => {
  if (state.pair?.symbol && !state.pair.closed) remember({ cutShort: true });
});

if (tab.cutShort) {
  remember({ cutShort: undefined });
  notify("Leaving or reloading the page ended your game.");
}

/**
 * @param {Pair} pair
 * @returns {Screen}
 */
export function tictactoeScreen(pair) {
  if (!pair.board && !pair.closed) return waitingScreen(pair);
  const status = statusText(pair);
  const body = frame(
    "column match",
    h(
      "div.stack.scores",
      h("div.versus", seat(pair, "O"), seat(pair, "X")),
      heading(status),
      pair.closed ? h("div.clock") : clock(),
    ),
    board(pair),
    h(
      "div.stack.choices",
      pair.series.draws > 0 && h("p.hint.centered", count(pair.series.draws, "draw")),
      state.unsaved && h("p.warning", "The server could not save this result."),
      choices(pair),
      chatPanel(!pair.closed),
    ),
  );
  const marks = pair.board?.turn ? ` ${boardText(pair.board.cells)}` : "";
  return { key: "match", title: status, news: `${status}.${marks}`, body, dialog: leaveDialog() };
}

/**
 * @param {Pair} pair
 * @returns {Screen}
 */
function waitingScreen(pair) {
  const title = pair.watching ? "Waiting for two players" : "Waiting for a partner";
  const body = frame(
    "column middle",
    heading(title),
    waitingDots(),
    pair.room && !pair.watching && invitation(),
    !pair.watching && [
      primary("Play the computer", () => command({ type: "bot" })),
      button("Play the unbeatable computer", () => command({ type: "bot", strategy: "perfect" })),
    ],
    chatPanel(true),
    leaveButton(false),
  );
  return { key: "waiting", title, news: title, body };
}

/** @param {Pair} pair */
function statusText({ board, result, closed, symbol, players, watching }) {
  if (closed) return (!watching && ENDINGS[closed]) || "The players have left";
  if (result?.winner) {
    return result.winner.id === state.me?.id ? "You win!" : `${nameText(result.winner)} wins`;
  }
  if (result?.outcome === "draw") return "A draw";
  if (!board?.turn) return "The game is over";
  if (board.turn === symbol) return result ? "You ran out of time" : "Your turn";
  const mover = players[board.turn === "O" ? 0 : 1];
  return `${mover ? nameText(mover) : board.turn} ${result ? "ran out of time" : "to move"}`;
}

/** @param {string} cells */
function boardText(cells) {
  const words = [...cells].map((cell) => (cell === "." ? "empty" : cell));
  return [0, 1, 2]
    .map((row) => `Row ${row + 1}: ${words.slice(row * 3, row * 3 + 3).join(", ")}.`)
    .join(" ");
}

/** @param {string} mark */
function symbolOf(mark) {
  const shape =
    mark === "O"
      ? h("circle", { cx: 50, cy: 50, r: 27, pathLength: 1 })
      : h("path", { d: "M26 26L74 74M74 26L26 74", pathLength: 1 });
  return h(
    "svg.mark",
    { key: mark, class: mark, viewBox: "0 0 100 100", "aria-hidden": "true" },
    shape,
  );
}

/**
 * @param {Pair} pair
 * @param {Mark} mark
 */
function seat(pair, mark) {
  const player = pair.players[mark === "O" ? 0 : 1];
  const isToMove = !pair.result && !pair.closed && pair.board?.turn === mark;
  return h(
    "div",
    { class: isToMove && "to-move" },
    symbolOf(mark),
    h("span.unseen", `${mark}: `),
    mark === pair.symbol ? h("span.name", "You") : player && playerName(player),
    h("b", pair.series[mark], h("span.unseen", " won")),
  );
}

/** @param {Pair} pair */
function board({ board: position, symbol, result, closed }) {
  if (!position) return null;
  const canMove = symbol !== null && position.turn === symbol && !result && !closed;
  const cells = [...position.cells].map((cell, index) => {
    const row = Math.floor(index / 3) + 1;
    const col = (index % 3) + 1;
    const isFree = canMove && cell === ".";
    const won = position.line?.includes(index);
    const content = `${cell === "." ? "empty" : cell}${won ? ", in the winning line" : ""}`;
    const move = () => isFree && command({ type: "move", row, col, ply: position.ply });
    return button(cell !== "." && symbolOf(cell), move, {
      class: won && "won",
      "aria-label": `Row ${row}, column ${col}: ${content}`,
      "aria-disabled": String(!isFree),
    });
  });
  const props = { role: "group", "aria-label": "Board", onkeydown: moveFocus };
  return h("div.board", props, cells, winningLine(position.line ?? []));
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

/** @param {Pair} pair */
function choices(pair) {
  if (pair.closed && !pair.watching) {
    const again = pair.room ? "Wait in this room" : "Find a new partner";
    return h(
      "div.actions",
      primary(again, () => playTicTacToe(pair.room)),
      button("Leave", leave),
      problemLine(),
    );
  }
  if (!pair.result || pair.watching) return h("div.actions", leaveButton(!pair.watching));
  if (pair.agreed)
    return h("div.stack", h("p.muted.centered", "Waiting for your partner’s answer…"));
  const agree = () => {
    command({ type: "replay", yes: true });
    pair.agreed = true;
    update();
  };
  const decline = () => command({ type: "replay", yes: false });
  return h(
    "div.actions",
    { key: "replay" },
    primary("Play again", agree),
    button("No, thanks", decline),
  );
}
