// The host's page while no class is open: a form for the next one, and the earlier ones.

import { earlierClasses, forgetClasses, lessonButton } from "../debrief/classes.js";
import { h } from "../dom.js";
import { field, form, heading, problemLine } from "../parts.js";
import { frame } from "../screens/frame.js";
import { openDebrief } from "../screens/student.js";
import { want } from "../session.js";
import { state } from "../store.js";
import { remember } from "../storage.js";
import { readRule, ruleFields } from "./rule.js";

/** @import { Screen } from "../../types.js" */

// Short enough to type from the back row, and unlikely to be taken.
const SUGGESTED_NAME = `class${10 + Math.floor(Math.random() * 90)}`;

/** @param {(name: string) => string} value */
function openClass(value) {
  remember({ nextRule: undefined });
  forgetClasses();
  const rounds = value("rounds") ? Number(value("rounds")) : null;
  const ask = value("ask") || null;
  want({ request: { type: "host", name: value("name"), rounds, ask, ...readRule(value) } });
}

/** @returns {Screen} */
export function setupScreen() {
  const name = { name: "name", value: SUGGESTED_NAME, maxlength: 32, autocapitalize: "none" };
  const rounds = {
    name: "rounds",
    type: "number",
    min: 1,
    max: 50,
    placeholder: "Until you end the class",
  };
  const question = { name: "ask", maxlength: 100, placeholder: "Such as: Student number" };
  const body = frame(
    "column setup",
    h(
      "div.stack",
      heading("Host a class"),
      h(
        "p.muted",
        "Students join from their phones and guess 2/3 of the average. Put this page on the projector.",
      ),
    ),
    form(
      openClass,
      { class: "card" },
      field("Name of the class", name),
      h(
        "details",
        h("summary", "Rounds, rule and attendance"),
        h(
          "div.stack",
          field("Rounds", { ...rounds, required: false }),
          ruleFields({ fraction: [2, 3], statistic: "mean" }),
          field("A question for each student", { ...question, required: false }),
          h(
            "p.hint",
            "Answers go into your workbook, and onto no screen. One answer gets one seat.",
          ),
        ),
      ),
      !state.dialog && problemLine(),
      h(
        "button.primary",
        { "data-focus": true, "aria-busy": String(state.busy) },
        "Open the class",
      ),
    ),
    earlier(),
  );
  return { key: "setup", title: "Host a class", body };
}

function earlier() {
  const items = earlierClasses().map((lesson) => lessonButton(lesson, openDebrief));
  return items.length > 0 && h("section.card", h("h2", "Your earlier classes"), items);
}
