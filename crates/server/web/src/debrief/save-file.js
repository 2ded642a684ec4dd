// Hands a file to the browser's downloads.

import { notify } from "../store.js";
import { t } from "../words.js";

// A browser may still be reading a file's address after the click that saves it.
const URL_LIFE_MS = 60000;

/** @param {Blob} blob */
export function urlOf(blob) {
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), URL_LIFE_MS);
  return url;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function saveFile(blob, name) {
  Object.assign(document.createElement("a"), { href: urlOf(blob), download: name }).click();
  // Chrome holds back most kinds of file from plain HTTP, and does not tell the page.
  notify(isSecureContext ? t("debrief.save.saved", { name }) : t("debrief.save.heldBack"));
}
