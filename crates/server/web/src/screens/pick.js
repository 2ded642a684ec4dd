// A pick, from the keyboard to the server's confirmation. It is sent until it is confirmed.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { field, form, problemLine } from "../parts.js";
import { state, update } from "../store.js";
import { remember, tab } from "../storage.js";

/** @import { PendingPick, ServerMessage } from "../../types.js" */

/** @param {PendingPick} pick */
async function sendPick(pick) {
  try {
    await ask({ type: "guess", round: pick.round, text: pick.text }, "guessed");
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "offline") return;
    if (problem.code === "wrong_round" || problem.code === "not_in_game") state.late = pick;
    else if (problem.code !== "already_guessed") state.problem = problem;
  }
  if (tab.pick === pick) remember({ pick: undefined });
  update();
}

/**
 * After a break the table shows whether the pick arrived, can still be sent, or came too late.
 * @param {ServerMessage} message
 */
export function settlePick(message) {
  const { pick } = tab;
  if (message.type === "round") state.problem = null;
  if (message.type === "round" && state.table?.kind === "class") state.late = null;
  if (!pick) return;
  if (message.type === "debrief" && !state.seated) {
    if (message.game === pick.game && message.guesses[pick.round - 1] === null) state.late = pick;
    remember({ pick: undefined });
  }
  if (message.type !== "table" || message.kind === "tictactoe") return;
  const closed = message.last_result?.round ?? 0;
  const isHere = message.game === pick.game;
  if (isHere && pick.round > closed && message.guess === null) {
    sendPick(pick);
    return;
  }
  const own =
    message.kind === "class"
      ? message.guesses[pick.round - 1]
      : message.last_result?.players.find(({ player }) => player.id === state.me?.id)?.guess;
  if (isHere && pick.round <= closed && own === null) state.late = pick;
  remember({ pick: undefined });
}

/**
 * The form for an open round, or the pick that was made in it.
 * @param {{ game: number | null, round: number, guess: number | null }} table
 */
export function pickPanel({ game, round, guess }) {
  if (guess !== null) {
    const status = state.unsaved
      ? "Your pick counts, but the server could not save it"
      : "Your pick is in";
    return h("div.card.banner", { key: "picked" }, h("p.huge", guess), h("p", "✓ ", status));
  }
  const pending = tab.pick?.round === round && tab.pick;

  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    if (tab.pick?.round === round) return;
    const pick = { game, round, text: value("pick") };
    remember({ pick });
    update({ problem: null, late: null });
    if (state.seated) sendPick(pick);
  };
  const input = {
    name: "pick",
    inputmode: "numeric",
    enterkeyhint: "send",
    maxlength: 8,
    readonly: Boolean(pending),
    value: pending ? pending.text : null,
    "data-focus": true,
  };
  const submit = h("button.primary", { "aria-busy": String(Boolean(pending)) }, "Send");
  return form(
    onSubmit,
    { class: "pick stack", key: `pick ${game} ${round}` },
    field("Your pick, from 0 to 100", input, submit),
    problemLine(),
    h(
      "p.hint",
      pending
        ? "Sending. Not confirmed yet…"
        : "A pick is final, and secret until the round closes.",
    ),
  );
}

export function lateLine() {
  const { late } = state;
  if (!late) return null;
  const text = ["Your pick of ", h("bdi", late.text), ` came too late for round ${late.round}.`];
  return h("p.warning", { role: "alert" }, text);
}
