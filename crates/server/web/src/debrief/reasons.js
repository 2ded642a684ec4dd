// The host reads why students picked as they did, and chooses what goes on the wall.

import { chart } from "../charts/chart.js";
import { histogram, layoutOf } from "../charts/histogram.js";
import { resultText } from "../class-words.js";
import { h } from "../dom.js";
import { button, dialog, field, openDialog, primary, quiet, waitingDots } from "../parts.js";
import { command } from "../session.js";
import { update } from "../store.js";
import { usePages } from "../term/pages.js";
import { exact, t } from "../words.js";
import { useRevision } from "./deck.js";

/** @import { ClassResult, ClassTable, Debrief, Drawing, Quote, ReasonRow } from "../../types.js" */

const ALL_PICKS = { from: 0, to: 100 };
/** Which reasons are being read. `from` and `to` are whole numbers that picks are nearest to. */
let filter = { round: 1, ...ALL_PICKS };
/** A refusal means that the list is out of date. */
let refusals = 0;

/** @param {Partial<typeof filter>} changes */
function narrow(changes) {
  filter = { ...filter, ...changes };
  update();
}

/**
 * It comes before every reading, since this screen may be the projector.
 * @param {ClassTable} table
 * @param {number} round
 */
export function warningDialog(table, round) {
  function read() {
    narrow({ round, ...ALL_PICKS });
    openDialog("reading");
  }
  return dialog(
    t("debrief.reasons.title"),
    h("p.warning", t("debrief.reasons.warning")),
    h("p", t("debrief.reasons.secondDevice")),
    table.owner && button(t("debrief.reasons.addDevice"), () => openDialog("assistants")),
    primary(t("debrief.reasons.read"), read),
  );
}

/**
 * @param {ClassTable} table
 * @param {Debrief} debrief
 */
export function readingDialog({ game, quotes = [] }, { rounds }) {
  const result = rounds[filter.round - 1] ?? rounds[rounds.length - 1];
  if (!result) return null;
  const { round } = result;
  const request = /** @type {const} */ ({ type: "reasons", game, ...filter, round });
  const version = `${useRevision()} ${refusals}`;
  const { reply, pager } = usePages("reasons", request, (page) => page.reasons.length, version);
  const rows = reply?.round === round ? reply.reasons : undefined;
  return dialog(
    t("debrief.reasons.title"),
    h(
      "div.stack.reading",
      roundChoice(rounds, round),
      chart(resultText(result), withChoosableBars(result)),
      h("p.hint", t("debrief.reasons.pressBar")),
      h(
        "div.range",
        bound("from", t("debrief.reasons.from")),
        bound("to", t("debrief.reasons.to")),
        quiet(t("debrief.reasons.all"), () => narrow(ALL_PICKS)),
      ),
      h(
        "h3",
        { "aria-live": "polite" },
        reply && t("debrief.reasons.count", { count: reply.total }),
      ),
      rows
        ? h(
            "ul.rows",
            rows.map((row) => reasonRow(round, row)),
          )
        : waitingDots(),
      pager,
      quotes.length > 0 && [
        h("h3", t("debrief.reasons.onWall")),
        h("p.hint", t("debrief.reasons.where")),
        h(
          "ul.rows",
          quotes.map((quote) => quoteRow(game, quote)),
        ),
      ],
    ),
  );
}

/**
 * @param {ClassResult[]} rounds
 * @param {number} chosen
 */
function roundChoice(rounds, chosen) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => narrow({ round: Number(target.value), ...ALL_PICKS });
  const options = rounds.map(({ round }) =>
    h("option", { value: round, selected: round === chosen }, t("class.round", { round })),
  );
  return rounds.length > 1 && h("select", { onchange, "aria-label": t("charts.round") }, options);
}

/**
 * @param {ClassResult} result
 * @returns {Drawing}
 */
function withChoosableBars(result) {
  const plain = { ...result, levels: [] };
  return (width, height) => {
    const { columns, base } = layoutOf(plain, width, height);
    const isNarrowed = filter.from > ALL_PICKS.from || filter.to < ALL_PICKS.to;
    const areas = columns.map(({ from, to, x, width }) => {
      const isChosen = isNarrowed && from <= filter.to && to >= filter.from;
      const onclick = () => narrow({ from, to });
      return h("rect.bar-area", {
        class: isChosen && "chosen",
        x,
        y: 52,
        width,
        height: base - 52,
        onclick,
      });
    });
    return [histogram(plain, null)(width, height), areas];
  };
}

/**
 * For a keyboard, and for numbers that share a bar.
 * @param {"from" | "to"} name
 * @param {string} label
 */
function bound(name, label) {
  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    if (target.validity.valid) narrow({ [name]: target.valueAsNumber });
  }
  return field(label, {
    name,
    type: "number",
    min: 0,
    max: 100,
    valueAsNumber: filter[name],
    oninput,
  });
}

/**
 * @param {number} round
 * @param {ReasonRow} row
 */
function reasonRow(round, { player, guess, text, shown }) {
  async function toggle() {
    if (!(await command({ type: "quote", round, player, text, shown: !shown }))) refusals++;
    update();
  }
  const label = t(shown ? "debrief.reasons.takeOff" : "debrief.reasons.putOn");
  return h(
    "li",
    { key: player },
    h("p", h("b", exact(guess)), " ", h("bdi", text)),
    (shown ? primary : button)(label, toggle),
  );
}

/**
 * @param {number} game
 * @param {Quote} quote
 */
function quoteRow(game, quote) {
  const round = h("span.hint", t("class.round", { round: quote.round }));
  return h(
    "li",
    h("p", h("b", exact(quote.guess)), " ", h("bdi", quote.text), " ", round),
    button(t("debrief.reasons.takeOff"), () => takeOff(game, quote)),
  );
}

/**
 * A quote does not say whose it is, so it is looked up among the reasons for its pick.
 * @param {number} game
 * @param {Quote} quote
 */
async function takeOff(game, { round, guess, text }) {
  const range = { from: Math.floor(guess), to: Math.ceil(guess) };
  for (let offset = 0; ;) {
    const page = await command({ type: "reasons", game, round, ...range, offset });
    if (!page?.reasons.length) return;
    const row = page.reasons.find((it) => it.shown && it.guess === guess && it.text === text);
    if (row) return command({ type: "quote", round, player: row.player, text, shown: false });
    offset += page.reasons.length;
  }
}
