// The list of a host's classes.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { button } from "../parts.js";
import { state, update } from "../store.js";
import { tab } from "../storage.js";
import { count } from "../words.js";

/** @import { Lesson } from "../../types.js" */

const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @type {Lesson[]} */
let classes = [];
let fetchedFor = "";

/** Fetched again whenever the host or the host's class is another. */
export function earlierClasses() {
  const occasion = `${state.me?.id} ${tab.seat?.game}`;
  if (state.me && !state.busy && state.link === "open" && occasion !== fetchedFor) {
    fetchedFor = occasion;
    fetchClasses();
  }
  return state.me ? classes : [];
}

export function forgetClasses() {
  fetchedFor = "";
}

async function fetchClasses() {
  try {
    ({ classes } = await ask({ type: "classes" }, "classes"));
    update();
  } catch (error) {
    if (["offline", "not_identified"].includes(problemOf(error).code)) fetchedFor = "";
  }
}

/** @param {Lesson} lesson */
export const dateText = (lesson) => DATE.format(lesson.started_ms);

/** @param {Lesson} lesson */
export const lessonText = (lesson) => `${dateText(lesson)} · ${count(lesson.round_count, "round")}`;

/**
 * @param {Lesson} lesson
 * @param {(game: number) => void} choose
 */
export function lessonButton(lesson, choose) {
  const label = [h("bdi", lesson.name), " ", h("span.hint", lessonText(lesson))];
  return button(label, () => choose(lesson.game), { class: "lesson" });
}
