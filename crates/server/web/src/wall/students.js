// The host's list: who has not answered, who is away, who shares an address, and removal.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { button, dialog, openDialog, primary } from "../parts.js";
import { notify, repeat, state, update } from "../store.js";
import { count, figure } from "../words.js";
import { wallName } from "./wall.js";

/** @import { ClassTable, Student } from "../../types.js" */

const REFRESH_MS = 2000;
const MAX_ROWS = 100;
// So that a request stays within the server's 4 KiB, however long the IDs are.
const IDS_PER_REQUEST = 200;

/** @type {Student[]} */
let students = [];
/** @type {Set<number>} */
const selected = new Set();
let filter = "all";
let search = "";
let confirming = false;

export function openStudents() {
  students = [];
  selected.clear();
  filter = "all";
  search = "";
  confirming = false;
  openDialog("students");
  refresh();
}

async function refresh() {
  if (state.dialog !== "students") return;
  try {
    ({ students } = await ask({ type: "students" }, "students"));
    update();
  } catch (error) {
    // The list stays as it was until the next try.
    problemOf(error);
  }
}

async function removeSelected() {
  const ids = [...selected];
  confirming = false;
  selected.clear();
  try {
    while (ids.length > 0) {
      const players = ids.splice(0, IDS_PER_REQUEST);
      ({ students } = await ask({ type: "remove", players }, "students"));
    }
  } catch (error) {
    notify(problemOf(error).message);
  }
  update();
}

/** @param {ClassTable} table */
function filters(table) {
  const groups = [...new Set(students.flatMap(({ group }) => group ?? []))].sort((a, b) => a - b);
  /** @type {{ id: string, label: string, test: (student: Student) => boolean }[]} */
  const all = [
    { id: "all", label: "Everyone", test: () => true },
    { id: "away", label: "Away", test: (s) => s.presence === "away" },
  ];
  if (table.open) {
    all.push({ id: "silent", label: "Not answered", test: (s) => !s.answered });
  }
  for (const group of groups) {
    all.push({
      id: `group ${group}`,
      label: `Shared address ${group}`,
      test: (s) => s.group === group,
    });
  }
  return all.map(({ id, label, test }) => ({ id, label, members: students.filter(test) }));
}

/** @param {ClassTable} table */
export function studentsDialog(table) {
  repeat(refresh, REFRESH_MS);
  const lists = filters(table);
  const matching = (lists.find(({ id }) => id === filter)?.members ?? students).filter(
    ({ player }) => `${player.nickname}#${player.id}`.toLowerCase().includes(search),
  );
  const options = lists.map(({ id, label, members }) =>
    h("option", { key: id, value: id }, `${label} (${figure(members.length)})`),
  );
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    filter = target.value;
    update();
  };
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    search = target.value.trim().toLowerCase();
    update();
  };
  const rows = matching.slice(0, MAX_ROWS).map((student) => row(table, student));
  const hidden = matching.length - rows.length;
  return dialog(
    "Students",
    h(
      "div.row",
      h("select", { "aria-label": "Show", onchange }, options),
      h("input", {
        type: "search",
        "aria-label": "Find",
        placeholder: "Find a name or #ID",
        oninput,
      }),
    ),
    h(
      "div.roster",
      rows.length > 1 && checkbox(matching, h("b", `Select all ${figure(matching.length)}`)),
      rows.length === 0 && h("p.muted", "Nobody."),
      h("div", rows),
      hidden > 0 && h("p.hint", `and ${figure(hidden)} more: search to find them`),
    ),
    removal(),
  );
}

/**
 * @param {Student[]} members
 * @param {import("../../types.js").Child} label
 * @param {number} [key]
 */
function checkbox(members, label, key) {
  const ids = members.map(({ player }) => player.id);
  const checked = ids.every((id) => selected.has(id));
  const onchange = () => {
    for (const id of ids) {
      if (checked) selected.delete(id);
      else selected.add(id);
    }
    confirming = false;
    update();
  };
  return h("label.choice", { key }, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * @param {ClassTable} table
 * @param {Student} student
 */
function row(table, student) {
  const { player, presence, answered, group } = student;
  const facts = [
    table.open && (answered ? "✓ answered" : "not answered"),
    presence !== "here" && presence,
    group !== null && `address ${group}`,
  ];
  const label = [wallName(table, player), h("span.hint", facts.filter(Boolean).join(" · "))];
  return checkbox([student], label, player.id);
}

function removal() {
  const whom = count(selected.size, "student");
  /** @param {boolean} value */
  const setConfirming = (value) => {
    confirming = value;
    update();
  };
  if (!confirming) {
    const label = selected.size > 0 ? `Remove ${whom}…` : "Remove…";
    return h(
      "div.actions",
      button(label, () => setConfirming(true), { disabled: selected.size === 0 }),
    );
  }
  return h(
    "div.actions",
    button("Cancel", () => setConfirming(false)),
    primary(`Remove ${whom} for good`, removeSelected),
  );
}
