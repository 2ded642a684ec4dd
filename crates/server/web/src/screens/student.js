// A class, as one student sees it.

import { chart } from "../charts/chart.js";
import { histogram, levelFigures, pickFigures, starIcon } from "../charts/histogram.js";
import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import {
  button,
  heading,
  openDialog,
  primary,
  quiet,
  table,
  waitingDots,
  winnerNames,
} from "../parts.js";
import { goTo } from "../session.js";
import { notify, state, update } from "../store.js";
import { count, figure, ordinal, resultText, ruleText, targetText, winningText } from "../words.js";
import { frame } from "./frame.js";
import { keepLooking } from "./join.js";
import { lateLine, pickPanel } from "./pick.js";

/** @import { Child, ClassResult, ClassTable, RoundSummary, Rule, Screen } from "../../types.js" */

let figuresWanted = false;

/**
 * @param {Child} chat
 * @returns {Screen}
 */
export function studentScreen(chat) {
  const { table: seat, missed } = state;
  if (seat?.kind !== "class") {
    keepLooking();
    return endScreen(
      missed?.game ?? 0,
      missed?.rounds ?? [],
      missed?.guesses ?? [],
      missed?.rounds.at(-1),
    );
  }
  const result = seat.last_result && { ...seat.last_result };
  if (result && !seat.names) result.winners = [];
  if (state.over) return endScreen(seat.game, seat.trend, seat.guesses, result);

  if (seat.open) {
    const news =
      seat.guess === null
        ? `Round ${seat.round} is open. Closest to ${ruleText(seat)} wins.`
        : `Your pick of ${seat.guess} is in.`;
    const body = frame(
      "column",
      h("div", h("p.eyebrow", roundText(seat)), heading(ruleLine(seat))),
      lateLine(),
      pickPanel(seat),
      seat.guess !== null && h("p.muted.centered", "The result comes when the round closes."),
      history(seat.trend, seat.guesses),
      chat,
    );
    return { key: `round ${seat.round}`, title: `Round ${seat.round}`, news, body };
  }
  if (result) {
    const own = seat.guesses[result.round - 1] ?? null;
    const body = frame(
      "column",
      verdictHeading(roundText(seat), result, own),
      resultPanel(result, own),
      h("p.muted.centered", "Waiting for the next round."),
      history(seat.trend, seat.guesses),
      chat,
    );
    const news = `${verdict(result, own)} ${resultText(result)}`;
    return { key: `result ${result.round}`, title: `Result of round ${result.round}`, news, body };
  }
  const body = frame(
    "column middle",
    h("div.card.banner", { key: "in" }, heading("You’re in, ", h("bdi", state.me?.nickname))),
    ownAnswer(seat),
    h("div.card", h("p", "Pick a number from 0 to 100."), h("p", ruleLine(seat), ".")),
    waitingDots(),
    h("p.muted", "Waiting for the host to start."),
    chat,
  );
  return { key: "in", title: seat.name, news: "You are in. Waiting for the host.", body };
}

/**
 * So that a slip is seen, and a tap corrects it.
 * @param {ClassTable} seat
 */
function ownAnswer(seat) {
  const label = [h("bdi", seat.ask), ": ", h("bdi", seat.answer)];
  return seat.answer && quiet(label, () => openDialog("account"));
}

/** @param {ClassTable} seat */
export function roundText(seat) {
  return seat.open_ended ? `Round ${seat.round}` : `Round ${seat.round} of ${seat.rounds}`;
}

/** @param {Rule} rule */
export const ruleLine = (rule) => ["Closest to ", h("em", ruleText(rule)), " wins"];

/**
 * @param {ClassResult} result
 * @param {number | null} own
 */
const hasWon = (result, own) => own !== null && result.winning_picks.includes(own);

/**
 * @param {ClassResult} result
 * @param {number | null} own
 */
function verdict(result, own) {
  if (own === null) return result.pick_count ? "No pick from you." : "Nobody picked.";
  if (hasWon(result, own)) return "You won!";
  return `You came ${ordinal(result.places[own] ?? 0)} of ${figure(result.pick_count)}.`;
}

/**
 * @param {string} eyebrow
 * @param {ClassResult} result
 * @param {number | null} own
 */
function verdictHeading(eyebrow, result, own) {
  const box = hasWon(result, own) ? "div.card.banner" : "div";
  return h(box, h("p.eyebrow", eyebrow), heading(verdict(result, own)));
}

/**
 * @param {ClassResult} result
 * @param {number | null} own
 */
function resultPanel(result, own) {
  const { target } = result;
  if (target === null) return h("div", lateLine());
  /**
   * @param {string} label
   * @param {number | null} value
   */
  const tile = (label, value) => h("div", h("dt", label), h("dd", figure(value)));
  const names = winnerNames(result, 5);
  return h(
    "div.stack",
    { key: `result ${result.round}` },
    lateLine(),
    h(
      "dl.tiles",
      own !== null && tile("Your pick", own),
      tile("Target", target),
      own !== null && tile("Off by", Math.abs(own - target)),
    ),
    h(
      "div.card",
      chart(resultText(result), histogram(result, own)),
      h(
        "p.hint",
        `The target is ${targetText(result)}. Percentages are of the picks nearest to each level of reasoning.`,
      ),
      h("p", starIcon(), winningText(result), names && [": ", names]),
      figures(result),
    ),
  );
}

/**
 * A hundred rows would take longer to draw than the chart, so they wait until they are wanted.
 * @param {ClassResult} result
 */
function figures(result) {
  const ontoggle = () => {
    figuresWanted = true;
    update();
  };
  return h(
    "details",
    { ontoggle },
    h("summary", `The figures of ${count(result.pick_count, "pick")}`),
    figuresWanted && [levelFigures(result), pickFigures(result)].map(table),
  );
}

/**
 * @param {RoundSummary[]} rounds
 * @param {(number | null)[]} guesses
 */
function history(rounds, guesses) {
  const rows = rounds.map(({ round, average, target }) =>
    [round, guesses[round - 1], average, target].map(figure),
  );
  const head = ["Round", "You", "Average", "Target"];
  return rows.length > 0 && h("div.card", table({ caption: "Your picks", head, rows }));
}

/**
 * @param {number} game
 * @param {RoundSummary[]} rounds
 * @param {(number | null)[]} guesses
 * @param {ClassResult | null | undefined} last
 * @returns {Screen}
 */
function endScreen(game, rounds, guesses, last) {
  const own = guesses.at(-1) ?? null;
  const hasSuccessor = state.missed && state.about?.kind === "class";
  const body = frame(
    "column",
    last
      ? verdictHeading(`Round ${last.round} · The class is over`, last, own)
      : heading("The class is over"),
    hasSuccessor &&
      primary("Join the new class of this name", () => goTo("join", state.route.name)),
    last && resultPanel(last, own),
    history(rounds, guesses),
    last && primary("See the whole lesson", () => openDebrief(game)),
    button("Go to the lobby", () => goTo("home")),
  );
  const news = `The class is over. ${last ? `${verdict(last, own)} ${resultText(last)}` : ""}`;
  return { key: "over", title: "The class is over", news, body };
}

/** @param {number} game */
export async function openDebrief(game) {
  try {
    update({ debrief: await ask({ type: "debrief", game }, "debrief"), dialog: "" });
  } catch (error) {
    notify(problemOf(error).message);
  }
}
