// A pick, from the keyboard to the server's confirmation. It is sent until it is confirmed.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { field, form, problemLine, typedIn } from "../parts.js";
import { remember, tab } from "../storage.js";
import { state, update } from "../store.js";
import { exact, rich, t } from "../words.js";

/** @import { PendingPick, ServerMessage, TableView } from "../../types.js" */
/** @typedef {Exclude<TableView, { kind: "tictactoe" }>} GuessingTable */

// More would not fit a phone at full size.
const HUGE_CHARS = 5;

/** @param {string} text */
const sizeFor = (text) => text.length > HUGE_CHARS && "long";

let lastRound = "";

/** @param {PendingPick} pick */
async function sendPick(pick) {
  try {
    await ask({ type: "guess", round: pick.round, text: pick.text });
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "offline") return;
    if (problem.code === "wrong_round" || problem.code === "not_in_game") state.late = pick;
    else if (problem.cause !== "already_picked") state.problem = problem;
  }
  if (tab.pick === pick) remember({ pick: undefined });
  update();
}

/**
 * After a break the table shows whether the pick arrived, can still be sent, or came too late.
 * @param {ServerMessage} message
 */
export function settlePick(message) {
  const { table } = state;
  if (!table || table.kind === "tictactoe") return;
  const round = `${table.game} ${table.round}`;
  if (message.type === "round" || round !== lastRound) update({ late: null, problem: null });
  lastRound = round;

  const { pick } = tab;
  if (message.type !== "table" || !pick || pick.game !== table.game) return;
  const own = ownPick(table, pick.round);
  if (own === null && pick.round === table.round && isOpen(table)) return void sendPick(pick);
  if (own === null) state.late = pick;
  remember({ pick: undefined });
}

/** @param {GuessingTable} table */
const isOpen = (table) =>
  table.kind === "class" ? table.open : table.round > (table.last_result?.round ?? 0);

/**
 * @param {GuessingTable} table
 * @param {number} round
 * @returns {number | null | undefined} `null` for no pick, and nothing if the table does not tell
 */
function ownPick(table, round) {
  if (round === table.round && round > (table.last_result?.round ?? 0)) return table.guess ?? null;
  if (table.kind === "class") return table.guesses[round - 1];
  if (table.last_result?.round !== round) return undefined;
  return table.last_result.players.find(({ player }) => player.id === state.me?.id)?.guess;
}

/**
 * The form for an open round, or the pick as the server took it.
 * @param {{ game: number | null, round: number, guess: number | null, decimals?: boolean }} table
 */
export function pickPanel({ game, round, guess, decimals }) {
  if (guess !== null) {
    const text = exact(guess);
    return h(
      "div.card.banner",
      { key: "picked" },
      h("p.huge", { class: sizeFor(text) }, text),
      h("p", state.unsaved ? t("pick.unsaved") : t("pick.in")),
    );
  }
  const findPending = () => (tab.pick?.game === game && tab.pick.round === round ? tab.pick : null);
  const pending = findPending();

  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    if (findPending()?.text === value("pick")) return;
    const pick = { game, round, text: value("pick") };
    remember({ pick });
    update({ problem: null, late: null });
    if (state.connection === "open") sendPick(pick);
  };
  const input = {
    name: "pick",
    dir: "ltr",
    inputmode: decimals ? "decimal" : "numeric",
    enterkeyhint: "send",
    value: pending?.text,
    class: sizeFor(typedIn("pick") ?? ""),
    oninput: () => update(),
    "data-focus": true,
  };
  const submit = h("button.primary", { "aria-busy": String(Boolean(pending)) }, t("pick.send"));
  return form(
    onSubmit,
    { class: "pick stack", key: `pick ${game} ${round}` },
    field(t("pick.label"), input, submit),
    problemLine(),
    decimals && h("p.hint", t("pick.decimals")),
    h("p.hint", pending ? t("pick.sending") : t("pick.final")),
  );
}

export function lateLine() {
  const { late } = state;
  const text = late && rich("pick.late", { pick: late.text, round: late.round });
  return text && h("p.warning", { role: "alert" }, text);
}
