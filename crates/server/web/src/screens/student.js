// A class, as one student sees it.

import { deadlineOf, pickText, resultText, roundText, ruleLine } from "../class-words.js";
import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { useInterval } from "../effects.js";
import { usePart } from "../lazy.js";
import { go } from "../navigation.js";
import { heading, primary, waitingDots } from "../parts.js";
import { pathOf } from "../routes.js";
import { state, update } from "../store.js";
import { dateTimeText, isSameRule, paragraph, rich, ruleText, t } from "../words.js";
import { frame, homeLink } from "./frame.js";
import { leaveButton, membershipDialog, ownAnswer, reasonForm } from "./membership.js";
import { lateLine, pickPanel } from "./pick.js";
import { history, placeOf, resultPanel, verdict } from "./result.js";

/** @import { Child, ClassResult, ClassTable, Screen } from "../../types.js" */
/** @typedef {Omit<Screen, "body"> & { top: Child, content: Child }} Stage */

const LOOK_FOR_SUCCESSOR_MS = 5000;

/**
 * @param {ClassTable} table
 * @returns {Screen}
 */
export function studentScreen(table) {
  const isOver = table.outcome !== "running";
  const { top, content, ...stage } = isOver ? endStage(table) : runningStage(table);
  const body = frame(
    "column",
    top,
    lateLine(),
    table.message && h("p.warning", h("b", t("student.message")), h("br"), h("bdi", table.message)),
    content,
    table.group &&
      table.group_count !== 1 &&
      h("p.hint.centered", t("student.group", { group: table.group })),
    history(table),
    ownAnswer(table),
    table.chat && !isOver && chat(),
    isOver ? homeLink() : !table.until_ms && leaveButton(),
  );
  return { ...stage, body, dialog: membershipDialog(table) };
}

function chat() {
  const { module, failed } = usePart("chat");
  return failed ? h("p.hint", t("student.noChat")) : module?.chatPanel(true);
}

/** @param {ClassTable} table */
function runningStage(table) {
  if (table.open || table.sealed) return roundStage(table);
  const hasPicked = table.guesses.some((guess) => guess !== null);
  return table.last_result && hasPicked
    ? resultStage(table, table.last_result)
    : welcomeStage(table);
}

/** @param {Child} text */
const status = (text) => h("p.muted.centered", text);

/** @param {ClassTable} table */
const hostsNote = ({ note }) => note && h("p", h("bdi", note));

/**
 * For one who has yet to pick, which between rounds is usually a latecomer.
 * @param {ClassTable} table
 * @returns {Stage}
 */
function welcomeStage(table) {
  const nickname = state.me?.nickname;
  const result = table.last_result;
  const waiting = result ? t("student.waitForNext") : t("student.waitForStart");
  return {
    key: "in",
    title: table.name,
    news: waiting,
    top: h("div.card.banner", { key: "in" }, heading(rich("student.in", { nickname }))),
    content: [
      h(
        "div.card.centered",
        h("p", pickText(table)),
        h("p", ruleLine(table.next)),
        hostsNote(table),
      ),
      waitingDots(),
      status(waiting),
      result && resultPanel(result, null),
    ],
  };
}

/**
 * @param {ClassTable} table
 * @returns {Stage}
 */
function roundStage(table) {
  const { round, guess, sealed } = table;
  const isAwaited = guess === null && !sealed && !table.picked_elsewhere;
  const deadline = deadlineOf(table) ?? 0;
  let waiting = !isAwaited && t("student.waitForResult");
  if (deadline > Date.now()) waiting = t("student.until", { date: dateTimeText(deadline) });
  if (sealed) waiting = t("student.sealed");
  const opening = sealed
    ? t("student.sealed")
    : t("student.roundOpen", { round, rule: ruleText(table) });
  return {
    key: `round ${round}`,
    title: t("class.round", { round }),
    news: guess === null ? opening : t("student.pickIn", { pick: guess }),
    top: h("div", h("p.eyebrow", roundText(table)), heading(ruleLine(table))),
    content: [
      table.reopened && h("p.warning", t("student.reopened")),
      hostsNote(table),
      (isAwaited || guess !== null) && pickPanel(table),
      table.picked_elsewhere && h("p.card", t("student.pickedElsewhere")),
      reasonForm(table),
      waiting && status(waiting),
    ],
  };
}

/**
 * @param {ClassTable} table
 * @param {ClassResult} result
 * @param {string} [eyebrow]
 * @param {Child} [footer]
 * @returns {Stage}
 */
function resultStage(table, result, eyebrow = roundText(table), footer = nextRoundLine(table)) {
  const own = table.guesses[result.round - 1] ?? null;
  const box = placeOf(result, own) === 1 ? "div.card.banner" : "div";
  return {
    key: `result ${result.round}`,
    title: t("student.resultOf", { round: result.round }),
    news: paragraph(result.pick_count > 0 && verdict(result, own), resultText(result)),
    top: h(box, h("p.eyebrow", eyebrow), heading(verdict(result, own))),
    content: [resultPanel(result, own), reasonForm(table), footer],
  };
}

/** @param {ClassTable} table */
function nextRoundLine(table) {
  if (isSameRule(table, table.next)) return status(t("student.waitForNext"));
  return status(rich("student.nextRule", { rule: h("em", ruleText(table.next)) }));
}

/**
 * @param {ClassTable} table
 * @returns {Stage}
 */
function endStage(table) {
  const result = table.last_result;
  const title = t("student.over");
  if (!hasSuccessor(table)) {
    useInterval("successor", LOOK_FOR_SUCCESSOR_MS, () => document.hidden || lookUp(table.name));
  }
  const joinNew = () => go(`${pathOf("join", table.name)}?new`);
  const offer = hasSuccessor(table) && primary(t("student.joinNew"), joinNew);
  if (!result) return { key: "over", title, news: title, top: heading(title), content: offer };

  const debrief = primary(t("student.debrief"), () => go("?debrief"));
  const stage = resultStage(
    table,
    result,
    t("student.lastRound", { round: result.round }),
    debrief,
  );
  return { ...stage, title, content: [offer, stage.content] };
}

/**
 * Whether a newer class has this one's name.
 * @param {ClassTable} table
 */
export function hasSuccessor(table) {
  const about = state.place?.about;
  return about?.kind === "class" && (about.game ?? 0) > table.game;
}

/** @param {string} name */
function lookUp(name) {
  const { place } = state;
  ask({ type: "about", name }).then((about) => {
    if (place && place === state.place) update({ place: { ...place, about } });
  }, problemOf);
}
