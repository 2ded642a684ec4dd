// What the host must not overlook, each with the one press that mends it.

import { h } from "../dom.js";
import { listen } from "../events.js";
import { button } from "../parts.js";
import { command } from "../session.js";
import { notify, update } from "../store.js";
import { t } from "../words.js";

/** @import { Child, ClassTable } from "../../types.js" */

// The server repeats `refusing` only when another newcomer tries, and a host may be looking away.
const REFUSING_MS = 120_000;

let isRefusing = false;
let refusingTimer = 0;

listen((message) => {
  if (message.type !== "refusing") return;
  isRefusing = true;
  clearTimeout(refusingTimer);
  refusingTimer = setTimeout(endRefusing, REFUSING_MS);
});

function endRefusing() {
  isRefusing = false;
  update();
}

async function letIn() {
  if (!(await command({ type: "let_in" }))) return;
  endRefusing();
  notify(t("wall.refusing.lifted"));
}

export const removeBotsButton = () =>
  button(t("wall.bots.remove"), () => command({ type: "remove", bots: true }));

/** @param {ClassTable} table */
export function warnings(table) {
  const { bots = 0, total = 0 } = table.progress ?? {};
  const isMixed = bots > 0 && total > bots;
  return h(
    "div.warnings",
    { role: "status" },
    table.outcome === "running" && [
      isRefusing && warning(t("wall.refusing.text"), button(t("wall.refusing.letIn"), letIn)),
      isMixed && warning(t("wall.bots.mixed", { count: bots }), removeBotsButton()),
    ],
  );
}

/**
 * @param {string} text
 * @param {Child} action
 */
const warning = (text, action) => h("div.warning.row.spread", h("p", text), action);
