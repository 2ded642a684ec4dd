// The page's language, and the sentences that it has of it. The server chose the first.

import { page } from "./page.js";
import { update } from "./store.js";

const YEAR_S = 365 * 24 * 3600;

export const language = {
  code: document.documentElement.lang,
  isRightToLeft: document.dir === "rtl",
  /** At first only those of a student's screens. */
  sentences: page.sentences,
};

/** Fetches the whole catalogue of a language, and changes to it. */
export async function loadLanguage(code = language.code) {
  const found = page.languages[code];
  if (!found) return;
  const sentences = await (await fetch(found.url)).json();
  Object.assign(language, { code, sentences, isRightToLeft: found.direction === "rtl" });
  document.documentElement.lang = code;
  document.dir = found.direction;
  update();
}

/** @param {string} code */
export function chooseLanguage(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no Cookie Store
  document.cookie = `parlor-language=${code}; max-age=${YEAR_S}; path=/; samesite=lax`;
  return loadLanguage(code);
}
