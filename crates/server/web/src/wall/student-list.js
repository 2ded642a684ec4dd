// Everyone who ever joined the class, and the host's search and selection among them.

import { ask, problemOf } from "../connection/index.js";
import { useEffect } from "../effects.js";
import { state, update } from "../store.js";

/** @import { Student } from "../../types.js" */

/** For each reply that the list took, so that a large class asks no more often than a small one. */
const REFRESH_MS = 2000;
const TYPING_MS = 200;

const blank = () => ({
  search: "",
  /** @type {Student[] | null} those whom `search` finds; `null` until the server has said */
  found: null,
  filter: "all",
  page: 0,
  /** @type {Map<number, Student>} by ID; it outlasts a search */
  selected: new Map(),
  /** @type {number[]} those of the last removal, which can be undone */
  removed: [],
  /** How many students a removal, or the like, has yet to get through. */
  waiting: 0,
  showsHiddenNames: false,
});

export const studentList = blank();

/** @param {Partial<typeof studentList>} changes */
export function changeList(changes) {
  Object.assign(studentList, changes);
  update();
}

/** Keeps the list up to date while one of its dialogs is open, and forgets it afterwards. */
export function useStudentList() {
  const { search, waiting } = studentList;
  useEffect("student list", () => () => Object.assign(studentList, blank()));
  if (state.connection === "open" && waiting === 0) {
    useEffect(`students found by ${search}`, () => keepFetching(search));
  }
}

/** @param {string} search */
function keepFetching(search) {
  let isWanted = true;
  let timer = setTimeout(refresh, search ? TYPING_MS : 0);

  async function refresh() {
    /** @type {Student[]} */
    const found = [];
    let replies = 0;
    try {
      for (let total = 1; isWanted && found.length < total;) {
        replies += 1;
        const reply = await ask({ type: "students", search, offset: found.length });
        found.push(...reply.students);
        total = reply.total;
      }
      if (isWanted) changeList({ found });
    } catch (error) {
      // The list stays as it was until the next try.
      problemOf(error);
    }
    if (isWanted) timer = setTimeout(refresh, replies * REFRESH_MS);
  }

  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}
