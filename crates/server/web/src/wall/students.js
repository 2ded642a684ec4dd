// The host's list of students: who has not picked, who is away, who shares an address.

import { h } from "../dom.js";
import { MAX_ANSWER_CHARS } from "../limits.js";
import { button, dialog, nameOrNumber, waitingDots } from "../parts.js";
import { t } from "../words.js";
import { checkbox } from "./fields.js";
import { isExcluded, isNamed, selectionActions } from "./removal.js";
import { changeList, studentList, useStudentList } from "./student-list.js";

/** @import { Child, ClassTable, Student } from "../../types.js" */
/** @typedef {{ id: string, label: (count: number) => string, test: (student: Student) => unknown }} Filter */

const PAGE_ROWS = 100;
/** Address 1 is shared by the most students, so the rest of a long list would be pairs. */
const MAX_ADDRESS_FILTERS = 20;

/** @param {ClassTable} table */
export function studentsDialog(table) {
  useStudentList();
  const { found, showsHiddenNames } = studentList;
  const filters = filtersFor(table, found ?? []);
  const matching = filters.find(({ id }) => id === studentList.filter)?.students ?? [];
  const hidesNames = !table.names || found?.some(({ presence }) => presence === "removed");
  const namesBox = checkbox(t("wall.students.showNames"), {
    checked: showsHiddenNames,
    onchange: () => changeList({ showsHiddenNames: !showsHiddenNames }),
  });
  const content = dialog(
    t("wall.students.title"),
    h("div.actions", filterChoice(filters), searchField(table)),
    h("div.student-list", { key: "list" }, found ? rows(table, matching) : waitingDots()),
    h("div.row.spread", pager(matching.length), hidesNames && namesBox),
    selectionActions(),
  );
  return h("div.host-dialog", content);
}

/**
 * Those that find someone, and the one that is chosen.
 * @param {ClassTable} table
 * @param {Student[]} found
 */
function filtersFor(table, found) {
  const filters = [
    filter("all", () => true),
    filter("notPicked", (student) => isAwaited(table, student)),
    filter("away", ({ presence }) => presence === "away"),
    filter("left", ({ presence }) => presence === "left"),
    filter("changedHands", ({ changed_hands }) => changed_hands),
    filter("removed", ({ presence }) => presence === "removed"),
    ...Array.from({ length: MAX_ADDRESS_FILTERS }, (_, index) => addressFilter(index + 1)),
  ];
  return filters
    .map(({ id, label, test }) => ({ id, label, students: found.filter(test) }))
    .filter(({ id, students }) => students.length > 0 || id === "all" || id === studentList.filter);
}

/**
 * @param {"all" | "notPicked" | "away" | "left" | "changedHands" | "removed"} id
 * @param {Filter["test"]} test
 * @returns {Filter}
 */
const filter = (id, test) => ({
  id,
  label: (count) => t(`wall.students.filter.${id}`, { count }),
  test,
});

/**
 * @param {number} number
 * @returns {Filter}
 */
const addressFilter = (number) => ({
  id: `address ${number}`,
  label: (count) => t("wall.students.addressFilter", { number, count }),
  test: (student) => student.group === number && !isExcluded(student),
});

/**
 * @param {ClassTable} table
 * @param {Student} student
 */
function isAwaited({ open, sealed }, { presence, answered }) {
  return (open || sealed) && !answered && (presence === "here" || presence === "away");
}

/** @param {ReturnType<typeof filtersFor>} filters */
function filterChoice(filters) {
  const options = filters.map(({ id, label, students }) =>
    h(
      "option",
      { key: id, value: id, selected: id === studentList.filter },
      label(students.length),
    ),
  );
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => changeList({ filter: target.value, page: 0 });
  return h("select", { "aria-label": t("wall.students.show"), onchange }, options);
}

/** @param {ClassTable} table */
function searchField(table) {
  const label = table.ask ? t("wall.students.findAnswer") : t("wall.students.find");
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    const search = target.value.trim();
    // Nobody can be ticked in the list of an earlier search.
    if (search !== studentList.search) changeList({ search, found: null, page: 0 });
  };
  const text = { "aria-label": label, placeholder: label, value: studentList.search };
  return h("input", { type: "search", dir: "auto", maxlength: MAX_ANSWER_CHARS, oninput, ...text });
}

/**
 * @param {ClassTable} table
 * @param {Student[]} matching
 */
function rows(table, matching) {
  if (matching.length === 0) return h("p.muted", t("wall.students.nobody"));
  const selectable = matching.filter(({ presence }) => presence !== "erased");
  const all = h("b", t("wall.students.selectAll", { count: selectable.length }));
  const first = currentPage(matching.length) * PAGE_ROWS;
  const page = matching.slice(first, first + PAGE_ROWS).map((student) => row(table, student));
  return [selectable.length > 1 && tickBox(selectable, all), h("div", page)];
}

/**
 * @param {ClassTable} table
 * @param {Student} student
 */
function row(table, student) {
  const { player, presence, answered, group, changed_hands } = student;
  const facts = [
    answered && t("wall.students.picked"),
    isAwaited(table, student) && t("wall.students.notPicked"),
    presence !== "here" && t(`wall.students.presence.${presence}`),
    changed_hands && t("wall.students.changedHands"),
    group && t("wall.students.address", { number: group }),
  ];
  const label = [
    nameOrNumber(player, isNamed(table, student)),
    h("span.hint", facts.filter(Boolean).join(" · ")),
  ];
  const content = presence === "erased" ? h("p.choice", label) : tickBox([student], label);
  return h("div", { key: player.id }, content);
}

/**
 * @param {Student[]} students
 * @param {Child} label
 */
function tickBox(students, label) {
  const checked = students.every(({ player }) => studentList.selected.has(player.id));
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const { selected } = studentList;
    for (const student of students) {
      if (target.checked) selected.set(student.player.id, student);
      else selected.delete(student.player.id);
    }
    changeList({ selected });
  };
  return checkbox(label, { checked, onchange });
}

/**
 * The list may have become shorter since the page was turned.
 * @param {number} total
 */
const currentPage = (total) => Math.min(studentList.page, Math.ceil(total / PAGE_ROWS) - 1);

/** @param {number} total */
function pager(total) {
  if (total <= PAGE_ROWS) return null;
  const page = currentPage(total);
  const last = Math.min((page + 1) * PAGE_ROWS, total);
  /** @param {number} to */
  const turn = (to) => {
    changeList({ page: to });
    document.querySelector(".student-list")?.scrollTo(0, 0);
  };
  return h(
    "div.row",
    button(t("wall.students.previous"), () => turn(page - 1), { disabled: page === 0 }),
    h("span.hint", t("wall.students.range", { first: page * PAGE_ROWS + 1, last, total })),
    button(t("wall.students.next"), () => turn(page + 1), { disabled: last === total }),
  );
}
