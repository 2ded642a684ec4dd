import { h } from "../dom.js";
import { button, closeDialog, dialog } from "../parts.js";
import { state } from "../store.js";
import { t } from "../words.js";

/** @import { Child } from "../../types.js" */

/**
 * Asks before a step that has consequences. Each choice is made once, however often it is pressed.
 * @param {string} title
 * @param {Child} text
 * @param {{ label: string, action: () => unknown }[]} choices the first is the usual one
 * @param {() => void} [dismiss] leaves the dialog, after a choice too
 */
export function confirmDialog(title, text, choices, dismiss = closeDialog) {
  const name = state.dialog;
  const buttons = choices.map(({ label, action }, index) => {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      // The first half of a double click may have opened this dialog, or have answered it.
      if (event.detail > 1 || state.dialog !== name) return;
      dismiss();
      action();
    };
    return h("button", { type: "button", class: index === 0 && "primary", onclick }, label);
  });
  return dialog(title, text, h("div.actions", buttons, button(t("common.cancel"), dismiss)));
}
