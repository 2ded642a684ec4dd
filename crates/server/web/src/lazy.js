// The parts of the page that a student's phone fetches only if it comes to need them.

import { useEffect } from "./effects.js";
import { loadLanguage } from "./language.js";
import { page } from "./page.js";
import { update } from "./store.js";

/** @import { Parts } from "../types.js" */

/** @type {{ [Name in keyof Parts]?: { module?: Parts[Name], failed?: boolean } }} */
const parts = {};

/**
 * Says how far a part has come, and has it fetched with its styles and words.
 * @template {keyof Parts} Name
 * @param {Name} name
 * @returns {{ module?: Parts[Name], failed?: boolean }}
 */
export function usePart(name) {
  if (!parts[name]) useEffect(`load ${name}`, () => load(name));
  return parts[name] ?? {};
}

/** @param {keyof Parts} name */
async function load(name) {
  const { script, style } = page.parts[name];
  parts[name] = {};
  parts[name] = await Promise.all([import(script), style && loadStyle(style), loadLanguage()]).then(
    ([module]) => ({ module }),
    () => ({ failed: true }),
  );
  update();
}

/** @param {string} href */
function loadStyle(href) {
  return new Promise((onload, onerror) => {
    const props = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), props));
  });
}
