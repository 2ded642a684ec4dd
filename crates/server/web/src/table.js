// Keeps a table up to date, exactly as `TableView::apply` does in core-rules.

/** @import { ClassTable, Rule, ServerMessage, TableView, TwoThirdsTable } from "../types.js" */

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
      const last_result = table.over ? null : table.last_result;
      return {
        game,
        round,
        ms_left,
        zero_rule,
        stalemate_in,
        last_result,
        over: null,
        deciding: [],
      };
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
  const students = table.students ?? [];
  switch (event.type) {
    case "joined":
      return { students: [...students, event.player], players: table.players + 1 };
    case "left":
      return {
        students: students.filter(({ id }) => id !== event.player.id),
        players: Math.max(table.players - 1, 0),
      };
    case "progress":
      return { progress: bodyOf(event) };
    case "configured":
      return { ...bodyOf(event), ...(table.round === 0 && event.next) };
    case "chat":
      return event.host ? { message: event.text } : {};
    case "round": {
      const next = ruleOf(event);
      return { ...next, next, round: event.round, open: true, reason: null };
    }
    case "guessed":
      return { guess: event.value };
    case "reasoned":
      return event.round === table.round ? { reason: event.text } : {};
    case "class_result": {
      const { round, average, target, basis, reopened } = event;
      return {
        ...stopPicks(table),
        guess: null,
        guesses: [...table.guesses, table.guess],
        trend: [...table.trend, { round, average, target, basis, reopened, ...ruleOf(event) }],
        last_result: bodyOf(event),
      };
    }
    case "game_over": {
      // An open round in which nobody picked is dropped.
      const round = table.trend.length;
      const rule = ruleOf(table.trend[round - 1] ?? table.next);
      return { ...stopPicks(table), ...rule, round, outcome: event.reason };
    }
  }
}

/** @param {Rule} rule */
const ruleOf = ({ fraction, statistic }) => ({ fraction, statistic });

/** @param {ClassTable} table */
function stopPicks({ progress }) {
  const flags = { open: false, sealed: false, reopened: false, picked_elsewhere: false };
  return { ...flags, progress: progress && { ...progress, answered: 0 } };
}
