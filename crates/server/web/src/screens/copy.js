import { button } from "../parts.js";
import { notify } from "../store.js";
import { t } from "../words.js";

/**
 * @param {string} label
 * @param {string} text
 */
export function copyButton(label, text) {
  /** @param {{ currentTarget: HTMLElement }} event */
  const onclick = ({ currentTarget }) =>
    notify(copy(text, currentTarget) ? t("share.copied") : t("share.notCopied"));
  return button(label, () => {}, { onclick });
}

/**
 * Plain HTTP has no `navigator.clipboard`, but it can copy what is selected.
 * @param {string} text
 * @param {HTMLElement} pressed the text goes beside it, since all outside a dialog is inert
 */
function copy(text, pressed) {
  const props = { textContent: text, className: "unseen" };
  const source = Object.assign(document.createElement("span"), props);
  pressed.after(source);
  getSelection()?.selectAllChildren(source);
  const isCopied = document.execCommand("copy");
  source.remove();
  return isCopied;
}
