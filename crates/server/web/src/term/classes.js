// A host's classes, for the screens that list them or choose among them.

import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { listen } from "../events.js";
import { MAX_GAME_NAME_CHARS } from "../limits.js";
import { button, field } from "../parts.js";
import { state, update } from "../store.js";
import { dateTimeText, t } from "../words.js";
import { usePages } from "./pages.js";

/** @import { ClassSummary } from "../../types.js" */

// So few need no search.
const FEW = 6;

/** @type {Map<string, string>} what each list is searched for */
const searches = new Map();
let deletions = 0;

/**
 * One page of them, running ones first, with the controls that choose the page.
 * @param {string} list names the place where they are shown
 */
export function useClasses(list) {
  useEffect(`search of ${list}`, () => () => searches.delete(list));
  useEffect("deletions", () => listen(({ type }) => type === "deleted" && deletions++));
  const text = searches.get(list);
  const request = /** @type {const} */ ({ type: "classes", search: text?.trim() || null });
  const version = `${list} ${state.me?.id} ${deletions}`;
  const { reply, pager } = usePages(list, request, (page) => page.classes.length, version);

  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    searches.set(list, target.value);
    update();
  }
  const props = { name: `search-${list}`, type: "search", maxlength: MAX_GAME_NAME_CHARS, oninput };
  const search = (text !== undefined || (reply?.total ?? 0) > FEW) && [
    field(t("records.search"), { ...props, required: false }),
    h("p.muted", { role: "status" }, text && reply?.total === 0 && t("records.noneFound")),
  ];
  return { classes: reply?.classes, search, pager };
}

/**
 * Its name, and what tells it from others of that name.
 * @param {ClassSummary} summary
 */
export function classLines({ name, outcome, started_ms, until_ms, round_count, student_count }) {
  const isRunning = outcome === "running";
  const facts = [
    dateTimeText(started_ms),
    t("records.students", { count: student_count }),
    isRunning && until_ms && round_count === 0
      ? t("records.deadline", { date: dateTimeText(until_ms) })
      : t("records.rounds", { count: round_count }),
  ];
  return h(
    "span.class-lines",
    h("span", h("bdi", name), " ", isRunning && h("span.tag", t("records.running"))),
    " ",
    h("span.hint", facts.join(" · ")),
  );
}

/**
 * @param {ClassSummary} summary
 * @param {() => unknown} onclick
 */
export const classButton = (summary, onclick) =>
  button(classLines(summary), onclick, { class: "class-button" });
