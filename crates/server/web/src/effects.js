// A screen only describes. What has to happen while it is up, it describes too, as an effect.

/** @import { Effect } from "../types.js" */

/** @type {Map<string, Effect>} */
const wanted = new Map();
/** @type {Map<string, unknown>} what each effect gave back when it started */
const running = new Map();

/**
 * `start` runs after the first drawing that names `key`. If it gives back a function, that runs
 * after the first drawing that does not.
 * @param {string} key
 * @param {Effect} start
 */
export function useEffect(key, start) {
  wanted.set(key, start);
}

/**
 * @param {string} key
 * @param {number} ms
 * @param {() => unknown} action
 */
export function useInterval(key, ms, action) {
  useEffect(key, () => {
    const timer = setInterval(action, ms);
    return () => clearInterval(timer);
  });
}

/** Called after each drawing. */
export function runEffects() {
  for (const [key, cleanUp] of running) {
    if (wanted.has(key)) continue;
    running.delete(key);
    if (typeof cleanUp === "function") cleanUp();
  }
  for (const [key, start] of wanted) {
    if (!running.has(key)) running.set(key, start());
  }
  wanted.clear();
}
