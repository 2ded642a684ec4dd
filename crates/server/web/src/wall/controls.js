// The bar under the wall: the host's one button for the next step, and the ways to everything else.

import { deadlineOf } from "../class-words.js";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { go } from "../navigation.js";
import { languageSwitch, openDialog, primary, quiet } from "../parts.js";
import { command } from "../session.js";
import { state, update } from "../store.js";
import { t } from "../words.js";
import { isForward, isFullScreenKey, toggleFullScreen } from "./keys.js";
import { warnings } from "./warnings.js";

/** @import { ClassTable } from "../../types.js" */
/** @typedef {{ label: string, action: () => unknown }} Step */

// The last pick may close a round just as the host presses to close it. For this long after a
// change a press does nothing, or it would open the next round over a result that nobody saw.
const SETTLE_MS = 700;

let settledPhase = "";
let isStepping = false;

export function watcherControls() {
  /** @param {KeyboardEvent} event */
  const onkey = (event) => isFullScreenKey(event) && toggleFullScreen();
  return { body: h("footer", h("span.gap"), languageSwitch()), onkey };
}

/** @param {ClassTable} table */
export function hostControls(table) {
  useSettling();
  const next = nextStep(table);
  const back = stepBack(table);
  const stepProps = { "aria-disabled": String(!isReady()) };
  const isBetweenRounds = table.outcome === "running" && !table.open && !table.sealed;
  const footer = h(
    "footer",
    h("div.menu", menu(table), languageSwitch()),
    h("span.gap"),
    back && quiet(back.label, () => take(back), stepProps),
    isBetweenRounds && table.round > 0 && quiet(t("wall.end.button"), () => openDialog("end")),
    primary([next.label, h("kbd", { "aria-hidden": "true" }, t("wall.space"))], () => take(next), {
      ...stepProps,
      key: "next",
      "data-focus": true,
    }),
  );
  /** @param {KeyboardEvent} event */
  const onkey = (event) => {
    if (isFullScreenKey(event)) toggleFullScreen();
    if (isForward(event)) take(next);
  };
  return { body: [warnings(table), footer], onkey };
}

/** @param {ClassTable} table */
function menu(table) {
  const students = quiet(t("wall.students.title"), () => openDialog("students"));
  if (table.outcome !== "running") {
    return [students, quiet(t("wall.yourClasses"), () => go("/host"))];
  }
  return [
    students,
    deadlineOf(table)
      ? quiet(t("wall.deadline.title"), () => openDialog("deadline"))
      : quiet(t("wall.rule.button"), () => openDialog("rule")),
    quiet(t("wall.link.button"), () => openDialog("link")),
    quiet(t("wall.more.button"), () => openDialog("more")),
  ];
}

/** The phase that the class is in now, which may be later than the one that was last drawn. */
function currentPhase() {
  const { table } = state;
  return table?.kind === "class"
    ? `${table.game} ${table.round} ${table.open} ${table.outcome}`
    : "";
}

const isReady = () => settledPhase === currentPhase() && !isStepping;

function useSettling() {
  const phase = currentPhase();
  useEffect(`settle ${phase}`, () => {
    const timer = setTimeout(() => {
      settledPhase = phase;
      update();
    }, SETTLE_MS);
    return () => {
      settledPhase = "";
      clearTimeout(timer);
    };
  });
}

/** @param {Step} step */
async function take({ action }) {
  if (!isReady()) return;
  isStepping = true;
  await action();
  isStepping = false;
  update();
}

/**
 * @param {ClassTable} table
 * @returns {Step}
 */
function nextStep(table) {
  if (table.outcome !== "running") {
    return table.trend.length > 0
      ? { label: t("wall.debrief"), action: () => go("?debrief") }
      : { label: t("wall.done"), action: () => go("/host") };
  }
  const close = () => command({ type: "close" });
  if (table.sealed) return { label: t("wall.reveal.button"), action: close };
  if (deadlineOf(table)) {
    return { label: t("wall.reveal.button"), action: () => openDialog("reveal") };
  }
  if (table.open) return { label: t("wall.close"), action: close };
  // Someone who tries a clicker in an empty room must not spend a round on it.
  const action = () => (table.progress?.total ? command({ type: "next" }) : openDialog("empty"));
  return { label: t("wall.start", { round: table.round + 1 }), action };
}

/**
 * @param {ClassTable} table
 * @returns {Step | null}
 */
function stepBack(table) {
  const { round } = table;
  if (round === 0 || table.reopened || deadlineOf(table)) return null;
  if (!table.open) {
    return { label: t("wall.reopen", { round }), action: () => command({ type: "reopen" }) };
  }
  const action = () =>
    table.progress?.answered ? openDialog("takeBack") : command({ type: "take_back" });
  return { label: t("wall.takeBack.button", { round }), action };
}
