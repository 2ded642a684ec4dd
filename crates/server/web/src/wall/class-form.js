// The form that opens a class.

import { problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import {
  MAX_GAME_NAME_CHARS,
  MAX_NOTE_CHARS,
  MAX_QUESTION_CHARS,
  MAX_ROUNDS,
  MAX_STUDENTS,
} from "../limits.js";
import { go } from "../navigation.js";
import { field, problemLine } from "../parts.js";
import { pathOf } from "../routes.js";
import { askAsHost } from "../session.js";
import { state, update } from "../store.js";
import { t } from "../words.js";
import {
  checkbox,
  inputOf,
  reachWarning,
  readNumber,
  readRule,
  readUntil,
  ruleFields,
  uncheckedForm,
  untilField,
} from "./fields.js";

/** @import { ClassTable, Rule } from "../../types.js" */

/** @type {Rule} */
const CLASSIC_RULE = { fraction: [2, 3], statistic: "mean" };

/** What Nagel's experiment sets, by the name of the field. */
const NAGEL = {
  rounds: "4",
  groupSize: "16",
  numerator: "2",
  denominator: "3",
  statistic: "mean",
  decimals: true,
  reasons: true,
};
const NOT_NAGEL = { rounds: "", groupSize: "", reasons: false };

/** Short enough to type from the back row, and unlikely to be taken. */
const newName = () => `class${10 + Math.floor(Math.random() * 90)}`;

// The rest of what has been chosen is in the form's own elements.
const status = { name: newName(), isNagel: false, hasDate: false, isOpening: false };

/** @param {ClassTable} [model] the class whose settings it starts with */
export function classForm(model) {
  const key = `class form ${model?.game}`;
  useEffect(key, () => {
    noteChoices(/** @type {HTMLFormElement} */ (document.getElementById("class-form")));
    return () => {
      status.name = newName();
    };
  });
  const name = { name: "name", maxlength: MAX_GAME_NAME_CHARS, autocapitalize: "none" };
  const nagel = h("span", t("setup.nagel"), h("span.hint", t("setup.nagelHint")));
  /** @param {{ currentTarget: HTMLFormElement }} event */
  const oninput = ({ currentTarget }) => noteChoices(currentTarget);
  return uncheckedForm(
    openClass,
    { key, id: "class-form", class: "card", oninput },
    field(t("setup.name"), { ...name, value: model?.name ?? status.name }),
    checkbox(nagel, { checked: status.isNagel, oninput: chooseNagel }),
    h("details", { open: Boolean(model) }, h("summary", t("setup.options")), options(model)),
    status.hasDate && reachWarning(),
    !state.dialog && problemLine(),
    h(
      "button.primary",
      { "data-focus": true, "aria-busy": String(status.isOpening) },
      t("setup.open"),
    ),
  );
}

/** @param {ClassTable} [model] */
function options(model) {
  const number = { type: "number", required: false };
  return h(
    "div.stack",
    field(t("setup.rounds"), {
      ...number,
      name: "rounds",
      min: 1,
      max: MAX_ROUNDS,
      placeholder: t("setup.roundsExample"),
      value: model && !model.open_ended && model.rounds,
    }),
    ruleFields(model?.trend[0] ?? model ?? CLASSIC_RULE),
    field(t("setup.groupSize"), {
      ...number,
      name: "groupSize",
      min: 2,
      max: MAX_STUDENTS,
      placeholder: t("setup.groupSizeExample"),
      value: model?.group_size,
    }),
    field(t("setup.ask"), {
      name: "ask",
      required: false,
      maxlength: MAX_QUESTION_CHARS,
      placeholder: t("setup.askExample"),
      value: model?.ask,
    }),
    h("p.hint", t("setup.askHint")),
    field(t("setup.note"), {
      name: "note",
      required: false,
      maxlength: MAX_NOTE_CHARS,
      placeholder: t("setup.noteExample"),
      value: model?.note,
    }),
    untilField(model?.until_ms && sameTimeToCome(model.until_ms), { required: false }),
    h(
      "div",
      checkbox(t("setup.decimals"), { name: "decimals", checked: !model || model.decimals }),
      checkbox(t("setup.reasons"), { name: "reasons", checked: model?.reasons }),
      checkbox(t("setup.names"), { name: "names", checked: !model || model.names }),
    ),
  );
}

/**
 * The first such weekday and time that has not passed.
 * @param {number} ms from 1970
 */
function sameTimeToCome(ms) {
  const date = new Date(ms);
  while (date.getTime() <= Date.now()) date.setDate(date.getDate() + 7);
  return date.getTime();
}

/** @param {string | boolean} value */
const propertyFor = (value) => (typeof value === "boolean" ? "checked" : "value");

/** @param {{ target: HTMLInputElement & { form: HTMLFormElement } }} event */
function chooseNagel({ target }) {
  for (const [name, value] of Object.entries(target.checked ? NAGEL : NOT_NAGEL)) {
    Object.assign(inputOf(target.form, name), { [propertyFor(value)]: value });
  }
}

/** @param {HTMLFormElement} element */
function noteChoices(element) {
  status.isNagel = Object.entries(NAGEL).every(
    ([name, value]) => inputOf(element, name)[propertyFor(value)] === value,
  );
  status.hasDate = readUntil(element) !== null;
  update();
}

/** @param {HTMLFormElement} element */
async function openClass(element) {
  if (status.isOpening) return;
  status.isOpening = true;
  update({ problem: null });
  try {
    const { game } = await askAsHost(requestFrom(element));
    if (game !== null) go(pathOf("host", game));
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "out_of_range") element.querySelector("details")?.setAttribute("open", "");
    update({ problem });
    requestAnimationFrame(() => element.lastElementChild?.scrollIntoView({ block: "nearest" }));
  }
  status.isOpening = false;
}

/** @param {HTMLFormElement} element */
function requestFrom(element) {
  /** @param {string} name */
  const input = (name) => inputOf(element, name);
  return {
    type: /** @type {const} */ ("host"),
    name: input("name").value,
    rounds: readNumber(element, "rounds"),
    ...readRule(element),
    group_size: readNumber(element, "groupSize"),
    ask: input("ask").value,
    note: input("note").value,
    until_ms: readUntil(element),
    decimals: input("decimals").checked,
    reasons: input("reasons").checked,
    names: input("names").checked,
  };
}
