// For screens that show the reply to a request, such as a list or a debrief.

import { ask, problemOf } from "./connection/index.js";
import { useEffect } from "./effects.js";
import { state, update } from "./store.js";

/** @import { ClientMessage, Problem, Reply } from "../types.js" */

/** @type {Map<string, { reply?: any, problem?: Problem }>} */
const results = new Map();

/**
 * Asks when the screen comes up, after each break, whenever `version` changes, and every `everyMs`.
 * The last reply stays until the next has come, and is forgotten when no screen uses it.
 * @template {ClientMessage} Request
 * @param {Request} request
 * @param {{ version?: string | number, everyMs?: number }} [options]
 * @returns {{ reply?: Reply<Request>, problem?: Problem }}
 */
export function useReply(request, { version, everyMs } = {}) {
  const key = JSON.stringify(request);
  useEffect(key, () => () => results.delete(key));
  if (state.connection === "open") {
    useEffect(`${key} ${version}`, () => keepAsking(key, request, everyMs));
  }
  return results.get(key) ?? {};
}

/**
 * @param {string} key
 * @param {ClientMessage} request
 * @param {number} [everyMs]
 */
function keepAsking(key, request, everyMs) {
  let isWanted = true;
  async function refresh() {
    const result = await ask(request).then(
      (reply) => ({ reply }),
      (error) => ({ ...results.get(key), problem: problemOf(error) }),
    );
    if (!isWanted) return;
    results.set(key, result);
    update();
  }
  refresh();
  const timer = everyMs && setInterval(refresh, everyMs);
  return () => {
    isWanted = false;
    clearInterval(timer);
  };
}
