import { chart } from "../charts/chart.js";
import { numberLine } from "../charts/number-line.js";
import { h } from "../dom.js";
import { button, heading, playerName, primary } from "../parts.js";
import { chatPanel } from "../screens/chat.js";
import { frame } from "../screens/frame.js";
import { lateLine, pickPanel } from "../screens/pick.js";
import { command, want } from "../session.js";
import { state } from "../store.js";
import { count, figure, nameText } from "../words.js";
import { clock, invitation, leave, leaveButton, leaveDialog } from "./table.js";

/** @import { Message, Player, RoundResult, Screen, TwoThirdsTable } from "../../types.js" */

/** @type {Record<string, string>} */
const REASONS = {
  win: "The last player with points wins.",
  all_out: "The last players went out together.",
  zero_rule: "With two left, 0 against a higher pick loses the game.",
  stalemate: "A stalemate: nobody lost a point for too long, so the points decide.",
  abandoned: "The other players left.",
  shutdown: "The server was stopped.",
};

/** @param {Player} player */
const isMe = (player) => player.id === state.me?.id;

/**
 * @param {TwoThirdsTable} table
 * @returns {Screen}
 */
export function twoThirdsScreen(table) {
  if (state.over) return endScreen(table, state.over);
  return table.round === 0 ? seatingScreen(table) : roundScreen(table);
}

/**
 * @param {TwoThirdsTable} table
 * @returns {Screen}
 */
function seatingScreen(table) {
  const seats = table.players.map(({ player, ready }) =>
    h(
      "li",
      { key: player.id },
      h("div", playerName(player)),
      ready ? h("b", "✓ Ready") : h("span.muted", "Not ready"),
    ),
  );
  const isReady = table.players.some(({ player, ready }) => ready && isMe(player));
  const waitsFor = table.players.length < 2 ? "another player" : "the others";
  const body = frame(
    "column",
    heading("Guess 2/3 of the average"),
    h(
      "section.card",
      h("h2", "At the table"),
      h("ul.list", seats),
      state.deadline && clock("Starts in "),
    ),
    isReady
      ? h("p.muted.centered", `You are ready. Waiting for ${waitsFor}…`)
      : primary("I’m ready", () => command({ type: "ready" })),
    button("Add a computer player", () => command({ type: "bot" })),
    h(
      "p",
      "Everyone picks a number from 0 to 100, and the closest to ",
      h("em", "2/3 of the average"),
      " wins the round. The others lose a point, and the last player with points wins the game.",
    ),
    invitation(),
    chatPanel(true),
    leaveButton(false),
  );
  const news = `${count(table.players.length, "player")} at the table.`;
  return { key: "seating", title: table.name, news, body };
}

/**
 * @param {TwoThirdsTable} table
 * @returns {Screen}
 */
function roundScreen(table) {
  const { last_result: result, round } = table;
  const own = table.players.find(({ player }) => isMe(player));
  const isIn = table.role === "player" && own !== undefined && own.points > 0;
  const isOpen = round > (result?.round ?? 0);
  const warnings = [
    table.zero_rule && "Two are left: 0 against a higher pick loses the whole game.",
    table.stalemate_in !== null &&
      `A stalemate ends the game after ${count(table.stalemate_in, "more round")} without a lost point.`,
  ].filter((warning) => warning !== false);
  const body = frame(
    "column",
    h("div.row.spread", heading(`Round ${round}`), isIn && points(own.points)),
    clock(),
    result && h("p.muted", resultText(result)),
    h(
      "div.stack.optional",
      warnings.map((warning) => h("p.warning", warning)),
    ),
    lateLine(),
    isIn && isOpen && pickPanel(table),
    !isIn &&
      h(
        "p.card",
        table.role === "player" ? "You are out, and can watch to the end." : "You are watching.",
      ),
    result ? resultCard(result) : standings(table),
    chatPanel(true),
    leaveButton(isIn),
  );
  const news = [result && resultText(result), `Round ${round} is open.`, ...warnings].join(" ");
  return { key: `round ${round}`, title: `Round ${round}`, news, body, dialog: leaveDialog() };
}

/** @param {number} left */
function points(left) {
  return h(
    "span.points",
    h("span", { "aria-hidden": "true" }, "●".repeat(left)),
    ` ${count(left, "point")}`,
  );
}

/** @param {TwoThirdsTable} table */
function standings(table) {
  const items = table.players.map((seat) =>
    h("li", h("div", playerName(seat.player)), points(seat.points)),
  );
  return h("section.card", h("h2", "At the table"), h("ul.list", items));
}

/** @param {RoundResult} result */
function ownOutcome({ players, round, target }) {
  const own = players.find(({ player }) => isMe(player));
  const aim = target === null ? "Nobody picked." : `The target was ${figure(target)}.`;
  if (!own) return aim;
  return `You ${own.outcome === "winner" ? "won" : "lost"} round ${round}. ${aim}`;
}

/** @param {RoundResult} result */
function resultText(result) {
  const out = result.players.filter(({ eliminated }) => eliminated);
  return [
    ownOutcome(result),
    ...out.map(({ player }) => `${nameText(player)} is eliminated.`),
  ].join(" ");
}

/** @param {RoundResult} result */
function resultCard(result) {
  const rows = result.players.map(({ player, guess, points: left, outcome, eliminated }) =>
    h(
      "tr",
      { class: isMe(player) && "own" },
      h("th", { scope: "row" }, playerName(player)),
      h("td", figure(guess)),
      h("td", outcome === "winner" ? h("b.star", "★ Won") : "Lost"),
      h("td", eliminated ? "Out" : left),
    ),
  );
  const head = ["Player", "Pick", "Round", "Points"].map((text) => h("th", { scope: "col" }, text));
  const earlier = result.eliminated.filter(({ id }) =>
    result.players.every(({ player }) => player.id !== id),
  );
  const label = `The average was ${figure(result.average)}, and the target ${figure(result.target)}.`;
  return h(
    "section.card",
    { key: `result ${result.round}` },
    h("h2", `Result of round ${result.round}`),
    result.target !== null &&
      chart(label, numberLine(result, state.me?.id), { class: "number-line" }),
    h("table", h("thead", h("tr", head)), h("tbody", rows)),
    earlier.length > 0 &&
      h(
        "p.hint",
        "Eliminated earlier: ",
        earlier.map((player, index) => [index > 0 && ", ", playerName(player)]),
      ),
  );
}

/**
 * @param {TwoThirdsTable} table
 * @param {Message<"game_over">} over
 * @returns {Screen}
 */
function endScreen(table, { winner, reason, saved }) {
  let title = "Nobody wins";
  if (winner) title = isMe(winner) ? "You win!" : `${nameText(winner)} wins`;
  const body = frame(
    "column",
    h(
      "div.card.banner",
      heading(h("bdi", title)),
      h("p", REASONS[reason] ?? "The game was stopped."),
    ),
    !saved && h("p.warning", "The server could not save this result."),
    state.reopened &&
      table.role === "player" &&
      h("p.warning", { role: "alert" }, "The next game is filling up, and may start without you."),
    h(
      "div.actions",
      table.role === "player" &&
        reason !== "shutdown" &&
        primary("Play again", () => want({ request: { type: "again" } })),
      button("Go to the lobby", leave),
    ),
    table.last_result && resultCard(table.last_result),
    chatPanel(true),
  );
  return { key: "over", title, news: `The game is over. ${title}`, body };
}
