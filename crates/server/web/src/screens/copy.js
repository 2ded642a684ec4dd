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
 * Plain HTTP has no `navigator.clipboard`, but it can copy what is selected in an input.
 * @param {string} text
 * @param {HTMLElement} pressed the input goes beside it, since all outside a dialog is inert
 */
function copy(text, pressed) {
  const props = { value: text, readOnly: true, className: "unseen" };
  const input = Object.assign(document.createElement("input"), props);
  pressed.after(input);
  input.focus({ preventScroll: true });
  input.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  input.remove();
  pressed.focus({ preventScroll: true });
  return isCopied;
}
