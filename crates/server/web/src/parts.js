// Small pieces that several screens use.

import { h } from "./dom.js";
import { chooseLanguage, language } from "./language.js";
import { MAX_CHAT_CHARS } from "./limits.js";
import { page } from "./page.js";
import { notify, state, update } from "./store.js";
import { nameText, refusalText, t } from "./words.js";

/** @import { Child, Figures, Player, Props } from "../types.js" */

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
  h("span.name", h("bdi", nameText(player)), player.bot && [" ", h("span.tag", t("common.bot"))]);

/**
 * @param {Player} player
 * @param {boolean} isNamed
 */
export const nameOrNumber = (player, isNamed) =>
  isNamed ? playerName(player) : h("span.name", h("bdi", { dir: "ltr" }, `#${player.id}`));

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
  // No field needs more than a chat message, and a far longer request would end the connection.
  const plain = {
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    dir: "auto",
    maxlength: MAX_CHAT_CHARS,
  };
  return h(
    "div.field",
    h("label", { for: id }, label),
    h("div.row", h("input", { id, required: true, ...plain, ...props }), action),
  );
}

/**
 * What is in a `field`, if it is on the screen.
 * @param {string} name
 */
export function typedIn(name) {
  const input = document.getElementById(`field-${name}`);
  return input instanceof HTMLInputElement ? input.value : undefined;
}

/** Why the last form was refused. */
export const problemLine = (problem = state.problem) =>
  h("p.problem", { role: "alert" }, problem && refusalText(problem));

/** @param {string} dialog */
export const openDialog = (dialog) => update({ dialog, problem: null });

export const closeDialog = () => openDialog("");

/**
 * Safari has no `showModal` before iOS 15.4, so main.js keeps the focus inside instead.
 * @param {string} title
 * @param {Child[]} content
 */
export function dialog(title, ...content) {
  const close = quiet("✕", closeDialog, { "aria-label": t("common.close") });
  const props = { open: true, role: "dialog", "aria-modal": "true", "aria-label": title };
  return h(
    "div.backdrop",
    { key: state.dialog },
    h("dialog", props, h("div.row.spread", h("h2", title), close), content),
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

export function languageSwitch() {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) =>
    chooseLanguage(target.value).catch(() => notify(t("refusal.offline")));
  const options = Object.entries(page.languages).map(([code, { name }]) =>
    h("option", { value: code, lang: code, selected: code === language.code }, name),
  );
  return h(
    "span.language",
    h("span", { "aria-hidden": "true" }, language.code.toUpperCase()),
    h("select", { onchange, "aria-label": t("common.language") }, options),
  );
}
