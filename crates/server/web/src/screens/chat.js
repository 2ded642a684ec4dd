// Chat in the lobby, at a table and in a class.

import "../styles/chat.css";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { listen } from "../events.js";
import { MAX_CHAT_CHARS } from "../limits.js";
import { field, form, nameOrNumber, quiet } from "../parts.js";
import { command } from "../session.js";
import { notify, state, update } from "../store.js";
import { nameText, rich, t } from "../words.js";

/** @import { Message, Player } from "../../types.js" */

/**
 * Kept here, since the field is made anew when a game starts or ends under someone who is typing.
 * @type {{ text: string, to: Player | null }}
 */
const draft = { text: "", to: null };

const input = () => document.getElementById("field-say");

/** @param {string} text */
function setText(text) {
  draft.text = text;
  Object.assign(input() ?? {}, { value: text });
}

/** @param {Player | null} player who alone should get the next messages */
export function talkTo(player) {
  draft.to = player;
  update();
  input()?.focus();
}

/** @param {boolean} canTalk */
export function chatPanel(canTalk) {
  if (!canTalk && state.chat.length === 0) return null;
  return h(
    "section.card.chat",
    { key: "chat" },
    h("h2", t("chat.title")),
    chatLog(state.chat),
    canTalk && [replyButton(), chatForm()],
  );
}

/**
 * Newest first, which the style sheet turns upside down, so that it stays scrolled to the end.
 * Only the host's lines have the host's colour and badge; no nickname or text can bring those.
 * @param {typeof state.chat} lines
 */
export function chatLog(lines) {
  const showsNames = state.table?.kind !== "class" || state.table.names;
  /** @param {Player} player */
  const name = (player) => nameOrNumber(player, showsNames);
  /** @param {Message<"chat">} line */
  const sender = ({ host, player, to }) => {
    if (host) return h("span.tag", t("chat.host"));
    return to ? rich("chat.privately", { from: name(player), to: name(to) }) : name(player);
  };
  const items = lines.map((line) =>
    h(
      "p",
      { key: line.serial, class: line.host && "from-host" },
      h("b", sender(line)),
      h("bdi.said", line.text),
    ),
  );
  const props = { role: "log", "aria-label": t("chat.messages"), tabindex: 0 };
  return h("div.log", props, items.reverse());
}

/** For whoever last wrote in private. */
function replyButton() {
  const sender = state.chat.filter(({ to }) => to && to.id === state.me?.id).pop()?.player;
  if (!sender || sender.id === draft.to?.id) return null;
  return quiet(rich("chat.reply", { name: nameText(sender) }), () => talkTo(sender));
}

/** @param {{ label?: string, onSent?: () => void }} [options] */
export function chatForm({ label = publicLabel(), onSent } = {}) {
  useEffect(`chat of ${state.me?.id} at ${state.seated} ${state.route.page}`, () => endPrivateTalk);
  const { to } = draft;
  const onSubmit = async () => {
    const { text } = draft;
    setText("");
    if (await command({ type: "say", text, to: to && `#${to.id}` })) onSent?.();
    else if (!draft.text) setText(text);
  };
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    draft.text = target.value;
  };
  const props = { name: "say", maxlength: MAX_CHAT_CHARS, value: draft.text, oninput };
  const shownLabel = to ? rich("chat.toOne", { name: nameText(to) }) : label;
  return form(
    onSubmit,
    { key: "say" },
    field(shownLabel, props, h("button", t("chat.say"))),
    to && quiet(t("chat.talkToAll"), () => talkTo(null)),
  );
}

/** What was meant for one must not be left in a field that goes to all. */
function endPrivateTalk() {
  if (!draft.to) return;
  draft.to = null;
  setText("");
  update();
}

function publicLabel() {
  if (state.table?.kind === "class") return t("chat.toClass");
  return state.seated ? t("chat.toTable") : t("chat.toLobby");
}

// On a phone the log is often out of sight. A lobby or a class says too much to pass it all on.
listen((message) => {
  if (message.type !== "chat" || message.player.id === state.me?.id) return;
  if (!message.to && !state.seated) return;
  const end = document.querySelector(".log")?.getBoundingClientRect().bottom ?? 0;
  if (end > 0 && end <= innerHeight) return;
  const values = { name: nameText(message.player), text: message.text };
  notify(message.to ? t("chat.privateNotice", values) : t("chat.notice", values));
});
