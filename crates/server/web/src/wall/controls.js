// The host's one button for the next step, and the dialogs that hold everything else.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { button, closeDialog, dialog, field, form, openDialog, primary, quiet } from "../parts.js";
import { chatForm } from "../screens/chat.js";
import { address, joinLink, qrCode } from "../screens/links.js";
import { openDebrief } from "../screens/student.js";
import { command, goTo } from "../session.js";
import { notify, pathOf, state, update } from "../store.js";
import { remember, tab } from "../storage.js";
import { count, ruleText } from "../words.js";
import { isForward, toggleFullScreen } from "./keys.js";
import { readRule, ruleFields } from "./rule.js";
import { openStudents, studentsDialog } from "./students.js";

/** @import { Child, ClassTable, Options } from "../../types.js" */

// The last pick may close a round just as the host presses to close it. For this long after a
// change a press does nothing, or it would open the next round over a result that nobody saw.
const SETTLE_MS = 700;

let lastPhase = "";
let settled = true;
let settleTimer = 0;

/** @param {ClassTable} table */
export function hostControls(table) {
  const { label, action } = nextStep(table);
  notePhase(`${table.game} ${table.round} ${table.open}`);
  const step = () => {
    if (!settled) return;
    pause();
    action();
  };
  const isRunning = !state.over;
  const body = h(
    "footer",
    isRunning && [
      quiet("Students", openStudents),
      quiet("Rule", () => openDialog("rule")),
      quiet("Link", () => openDialog("link")),
      quiet("More", () => openDialog("more")),
    ],
    h("span.gap", isRunning && tab.nextRule && `Next: ${ruleText(tab.nextRule)}`),
    isRunning && !table.open && table.round > 0 && quiet("End class", () => openDialog("end")),
    primary([label, h("kbd", { "aria-hidden": "true" }, "Space")], step, {
      key: "step",
      "data-focus": true,
      "aria-disabled": String(!settled),
    }),
  );
  /** @param {KeyboardEvent} event */
  const onkey = (event) => {
    if (event.key === "f") toggleFullScreen();
    if (isForward(event)) step();
  };
  return { body, onkey, dialog: dialogFor(table) };
}

/** @param {string} phase */
function notePhase(phase) {
  if (lastPhase && phase !== lastPhase) pause();
  lastPhase = phase;
}

function pause() {
  settled = false;
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => {
    settled = true;
    update();
  }, SETTLE_MS);
  update();
}

/** @param {ClassTable} table */
function nextStep(table) {
  if (state.over && table.trend.length === 0) return { label: "Done", action: () => goTo("host") };
  if (state.over) return { label: "Debrief", action: () => openDebrief(table.game) };
  if (table.open) return { label: "Close the round", action: () => command({ type: "close" }) };
  // Someone who tries a clicker in an empty room must not spend a round on it.
  const action = table.progress?.total ? startRound : () => openDialog("empty");
  return { label: `Start round ${table.round + 1}`, action };
}

async function startRound() {
  try {
    await ask({ type: "next", ...tab.nextRule }, "round");
    remember({ nextRule: undefined });
  } catch (error) {
    notify(problemOf(error).message);
  }
}

/**
 * @param {ClassTable} table
 * @returns {Child}
 */
function dialogFor(table) {
  switch (state.dialog) {
    case "students":
      return studentsDialog(table);
    case "rule":
      return ruleDialog(table);
    case "link":
      return linkDialog(table);
    case "more":
      return moreDialog(table);
    case "empty":
      if (table.progress?.total) closeDialog();
      return emptyDialog();
    case "end":
      return endDialog(table);
    default:
      return null;
  }
}

function emptyDialog() {
  const start = () => {
    closeDialog();
    startRound();
  };
  const actions = h(
    "div.actions",
    primary("Wait for students", closeDialog),
    button("Start anyway", start),
  );
  return dialog("Nobody has joined yet", actions);
}

/** @param {ClassTable} table */
function ruleDialog(table) {
  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    const rule = readRule(value);
    remember({ nextRule: ruleText(rule) === ruleText(table) ? undefined : rule });
    closeDialog();
  };
  return dialog(
    "The rule from the next round on",
    form(
      onSubmit,
      { class: "stack" },
      ruleFields(tab.nextRule ?? table),
      h("button.primary", "Use this rule"),
    ),
  );
}

/** @param {ClassTable} table */
function linkDialog(table) {
  const chosen = joinLink();
  const links = state.links ?? [];
  const choices = links.map(({ url, label }) => {
    const onchange = () => {
      remember({ linkUrl: url });
      update();
    };
    const input = h("input", {
      type: "radio",
      name: "link",
      checked: url === chosen?.url,
      onchange,
    });
    return h("label.choice", input, h("span", new URL(url).host, " ", h("span.muted", label)));
  });
  const watch = { href: pathOf("watch", table.name), target: "_blank" };
  return dialog(
    "The link to this class",
    chosen && h("div.big-link", qrCode(chosen), address(chosen)),
    links.length > 1 &&
      h("fieldset", h("legend", "If phones cannot reach it, try another"), choices),
    h("a.button", watch, "Open the wall for a second screen"),
  );
}

/** @param {ClassTable} table */
function moreDialog(table) {
  /**
   * @param {keyof Options} option
   * @param {string} label
   */
  const toggle = (option, label) => {
    const flip = () => command({ type: "configure", [option]: !table[option] });
    return button(label, flip, {
      class: "switch",
      role: "switch",
      "aria-checked": String(table[option]),
    });
  };
  /** @param {(name: string) => string} value */
  const addBots = (value) => {
    command({ type: "bot", count: Number(value("count")) });
    closeDialog();
  };
  const botCount = { name: "count", type: "number", min: 1, max: 1000, value: 30 };
  return dialog(
    "Class controls",
    h(
      "div",
      toggle("locked", "Lock the class to newcomers"),
      toggle("names", "Show names"),
      toggle("chat", "Let students chat"),
    ),
    chatForm(() => notify("Sent to the students’ phones.")),
    form(addBots, {}, field("Rehearse with computer students", botCount, h("button", "Add"))),
    h(
      "div.actions",
      table.trend.length > 0 && button("Debrief so far", () => openDebrief(table.game)),
      document.fullscreenEnabled && button("Full screen", toggleFullScreen),
      button("Ticket", () => openDialog("account")),
      button("End class", () => openDialog("end")),
    ),
  );
}

/** @param {ClassTable} table */
function endDialog(table) {
  const end = async () => {
    try {
      const { rounds } = await ask({ type: "end" }, "game_over");
      // A round that the end has just closed is shown first.
      if (!rounds?.length) goTo("host");
      else if (rounds.length === closedCount) openDebrief(table.game);
    } catch (error) {
      notify(problemOf(error).message);
    }
  };
  const closedCount = table.trend.length;
  const text = table.open
    ? `Round ${table.round} closes with the picks made so far.`
    : `${count(closedCount, "round")} played. The debrief and the data are kept.`;
  const actions = h(
    "div.actions",
    primary("End the class", end),
    button("Keep going", closeDialog),
  );
  return dialog("End the class?", h("p", text), actions);
}
