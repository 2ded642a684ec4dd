// What the host does with the students whom they have ticked: remove, restore or erase them.

import { h } from "../dom.js";
import { MAX_IDS_AT_ONCE } from "../limits.js";
import { button, openDialog, quiet } from "../parts.js";
import { command } from "../session.js";
import { notify } from "../store.js";
import { listText, nameText, t } from "../words.js";
import { confirmDialog } from "./confirm.js";
import { changeList, studentList, useStudentList } from "./student-list.js";

/** @import { ClassTable, ClientMessage, Student } from "../../types.js" */

/** @param {Student} student */
export const isExcluded = ({ presence }) => presence === "removed" || presence === "erased";

/**
 * The list may be on the projector, where a name that was removed or hidden must not come back.
 * @param {ClassTable} table
 * @param {Student} student
 */
export function isNamed(table, student) {
  if (student.presence === "erased") return false;
  return studentList.showsHiddenNames || (table.names && student.presence !== "removed");
}

const selected = () => [...studentList.selected.values()];
const removable = () => selected().filter((student) => !isExcluded(student));
/** @param {Student[]} students */
const idsOf = (students) => students.map(({ player }) => player.id);
const backToList = () => openDialog("students");

export function selectionActions() {
  const count = studentList.selected.size;
  const { removed, waiting } = studentList;
  if (waiting > 0) return h("p.row.selection", t("wall.students.working", { count: waiting }));
  if (count === 0 && removed.length > 0) {
    const text = h("p", { role: "status" }, t("wall.remove.done", { count: removed.length }));
    const undo = button(t("wall.remove.undo"), () => restore(removed));
    return h("div.row.spread.selection", text, undo);
  }
  if (count === 0) return h("p.row.hint.selection", t("wall.students.tickHint"));
  const restorable = idsOf(selected().filter(isExcluded));
  return h(
    "div.actions.selection",
    quiet(t("wall.students.untick", { count }), () => changeList({ selected: new Map() })),
    button(t("wall.erase.button"), () => openDialog("eraseStudents")),
    restorable.length > 0 && button(t("wall.remove.restore"), () => restore(restorable)),
    removable().length > 0 && button(t("wall.remove.button"), () => openDialog("removeStudents")),
  );
}

/** @param {ClassTable} table */
export function removeDialog(table) {
  useStudentList();
  const students = removable();
  const action = async () => {
    const removed = await inParts(idsOf(students), (players) => ({ type: "remove", players }));
    changeList({ removed });
  };
  return confirmDialog(
    t("wall.remove.title", { count: students.length }),
    [nameList(table, students), h("p", t("wall.remove.text"))],
    [{ label: t("wall.remove.confirm"), action }],
    backToList,
  );
}

/** @param {ClassTable} table */
export function eraseDialog(table) {
  useStudentList();
  const students = selected();
  /** @param {number | null} game */
  const erase = async (game) => {
    const erased = await inParts(idsOf(students), (players) => ({ type: "erase", game, players }));
    if (erased.length === students.length) notify(t("wall.erase.done", { count: erased.length }));
  };
  const choices = [
    { label: t("wall.erase.here"), action: () => erase(table.game) },
    { label: t("wall.erase.everywhere"), action: () => erase(null) },
  ];
  return confirmDialog(
    t("wall.erase.title", { count: students.length }),
    [nameList(table, students), h("p", t("wall.erase.text"))],
    choices,
    backToList,
  );
}

/**
 * Every one of them, also those whom the last search hides. An element for each of 10,000 would
 * take seconds to lay out.
 * @param {ClassTable} table
 * @param {Student[]} students
 */
function nameList(table, students) {
  const names = students.map((student) =>
    isNamed(table, student) ? nameText(student.player) : `#${student.player.id}`,
  );
  const props = { tabindex: 0, dir: "auto", "aria-label": t("wall.students.ticked") };
  return h("section.name-list", props, listText(names));
}

/** @param {number[]} ids */
const restore = (ids) => inParts(ids, (players) => ({ type: "restore", players }));

/**
 * Sends as many requests as the IDs need. If one is refused, the rest stay ticked.
 * @param {number[]} ids
 * @param {(players: number[]) => ClientMessage} requestFor
 * @returns {Promise<number[]>} the IDs for which it was done
 */
async function inParts(ids, requestFor) {
  const done = [];
  for (let start = 0; start < ids.length; start += MAX_IDS_AT_ONCE) {
    const part = ids.slice(start, start + MAX_IDS_AT_ONCE);
    changeList({ waiting: ids.length - start });
    if (!(await command(requestFor(part)))) break;
    done.push(...part);
  }
  for (const id of done) studentList.selected.delete(id);
  changeList({ removed: [], waiting: 0 });
  return done;
}
