// Keeps a table up to date, exactly as `TableView::apply` does in core-rules.

/** @import { ClassTable, ServerMessage, TableView, TwoThirdsTable } from "../types.js" */

/**
 * The table that the server would send after `event`. The one given is left as it was.
 * @param {TableView} table
 * @param {ServerMessage} event
 * @returns {TableView}
 */
export function apply(table, event) {
  if (table.kind === "class") return { ...table, ...classChanges(table, event) };
  if (table.kind === "twothirds") return { ...table, ...twoThirdsChanges(table, event) };
  return event.type === "match_over" ? { ...table, series: event.series } : table;
}

/**
 * A message without the fields that any message can have.
 * @template {ServerMessage} M
 * @param {M} message
 */
function bodyOf({ type, id, saved, ...body }) {
  return body;
}

/**
 * @param {TwoThirdsTable} table
 * @param {ServerMessage} event
 * @returns {Partial<TwoThirdsTable> | undefined}
 */
function twoThirdsChanges(table, event) {
  switch (event.type) {
    case "left":
      return { players: table.players.filter(({ player }) => player.id !== event.player.id) };
    case "round": {
      const { game, round, ms_left, zero_rule, stalemate_in } = event;
      return { game, round, ms_left, zero_rule, stalemate_in };
    }
    case "guessed":
      return { guess: event.value };
    case "round_result": {
      const players = table.players.map((standing) => {
        const placing = event.players.find(({ player }) => player.id === standing.player.id);
        return { ...standing, points: placing?.points ?? 0 };
      });
      return { players, guess: null, ms_left: null, last_result: bodyOf(event) };
    }
  }
}

/**
 * @param {ClassTable} table
 * @param {ServerMessage} event
 * @returns {Partial<ClassTable> | undefined}
 */
function classChanges(table, event) {
  switch (event.type) {
    case "progress":
      return { progress: bodyOf(event) };
    case "configured":
      return { message: undefined, ...bodyOf(event) };
    case "round":
      return { round: event.round, fraction: event.fraction, statistic: event.statistic, open: true };
    case "guessed":
      return { guess: event.value };
    case "reasoned":
      return { reason: event.text };
    case "class_result": {
      const { round, average, target, basis, reopened, fraction, statistic } = event;
      return {
        open: false,
        sealed: false,
        guess: null,
        guesses: [...table.guesses, table.guess],
        trend: [...table.trend, { round, average, target, basis, reopened, fraction, statistic }],
        last_result: bodyOf(event),
        progress: table.progress && { ...table.progress, answered: 0 },
      };
    }
    case "game_over":
      return { open: false, outcome: event.reason };
  }
}
