// Small pieces that several screens use.

import { h } from "./dom.js";
import { state, update } from "./state.js";
import { figure, nameText } from "./words.js";

/** @import { Child, ClassResult, Figures, Player, Props } from "../types.js" */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export const button = (label, onclick, props) =>
  h("button", { type: "button", onclick, ...props }, label);

/**
 * The one clear action of a screen.
 * @type {typeof button}
 */
export const primary = (label, onclick, props) =>
  button(label, onclick, { class: "primary", ...props });

/** @type {typeof button} */
export const quiet = (label, onclick, props) =>
  button(label, onclick, { class: "quiet", ...props });

/** @param {Child[]} text */
export const heading = (...text) => h("h1", { tabindex: -1 }, text);

/** @param {Player} player */
export const playerName = (player) =>
  h("span.name", h("bdi", nameText(player)), player.bot && [" ", h("span.tag", "bot")]);

export const waitingDots = () => h("div.dots", h("i"), h("i"), h("i"));

/**
 * @param {(field: (name: string) => string, form: HTMLFormElement) => void} onSubmit
 * @param {Props} props
 * @param {Child[]} children
 */
export function form(onSubmit, props, ...children) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(event.target);
    onSubmit((name) => String(data.get(name) ?? ""), event.target);
  };
  return h("form", { onsubmit, ...props }, children);
}

/**
 * A labelled input. Its button goes beside it, where no keyboard can cover it.
 * @param {Child} label
 * @param {Props & { name: string }} props
 * @param {Child} [action]
 */
export function field(label, props, action) {
  const id = `field-${props.name}`;
  const plain = { autocomplete: "off", autocorrect: "off", spellcheck: "false", dir: "auto" };
  return h(
    "div.field",
    h("label", { for: id }, label),
    h("div.row", h("input", { id, required: true, ...plain, ...props }), action),
  );
}

/** Why the last form was refused. */
export const problemLine = () => h("p.problem", { role: "alert" }, state.problem?.message);

/** @param {string} dialog */
export const openDialog = (dialog) => update({ dialog, problem: null });

export const closeDialog = () => openDialog("");

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = quiet("✕", closeDialog, { "aria-label": "Close" });
  return h(
    "dialog",
    { key: state.dialog, "aria-label": title, onclose: closeDialog },
    h("div.row.spread", h("h2", title), close),
    content,
    // The page's own notices would be behind the backdrop.
    state.notice && h("p.toast", { role: "alert" }, state.notice),
  );
}

/** @param {Figures} figures */
export function table({ caption, head, rows }) {
  const headings = head.map((text) => h("th", { scope: "col" }, text));
  const lines = rows.map(([first, ...rest]) => {
    const cells = rest.map((cell) => h("td", cell));
    return h("tr", h("th", { scope: "row" }, first), cells);
  });
  return h("table", h("caption", caption), h("thead", h("tr", headings)), h("tbody", lines));
}

/**
 * @param {ClassResult} result
 * @param {number} most
 */
export function winnerNames(result, most) {
  const named = result.winners.slice(0, most);
  const others = result.winner_count - named.length;
  const names = named.map((player, index) => [index > 0 && ", ", playerName(player)]);
  return named.length > 0 && [names, others > 0 && ` and ${figure(others)} more`];
}
