import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { field, form, playerName, quiet } from "../parts.js";
import { notify, state, update } from "../store.js";
import { nameText } from "../words.js";

/** @import { Child, Message, Player } from "../../types.js" */

/** @type {Player | null} */
let listener = null;
let lastSerial = 0;

/** @param {Player | null} player who alone should get the next messages */
export function talkTo(player) {
  listener = player;
  update();
  document.getElementById("field-say")?.focus();
}

/**
 * Newest first, which the style sheet turns upside down, so that it stays scrolled to the end.
 * Only the host's lines have the host's colour and badge; no nickname or text can bring those.
 * @param {typeof state.chat} lines
 * @param {(player: Player) => Child} name
 */
export function chatLog(lines, name = playerName) {
  /** @param {Message<"chat">} line */
  const sender = (line) => [
    line.host ? h("span.tag", "host") : name(line.player),
    line.private && line.to && [" privately to ", name(line.to)],
  ];
  const items = lines.map((line) =>
    h(
      "p",
      { key: line.serial, class: line.host && "from-host" },
      h("b", sender(line)),
      h("bdi.said", line.text),
    ),
  );
  return h("div.log", { role: "log", "aria-label": "Messages", tabindex: 0 }, items.reverse());
}

/** @param {() => void} [onSent] */
export function chatForm(onSent) {
  const to = state.table || state.pair ? null : listener;
  /**
   * @param {(name: string) => string} value
   * @param {HTMLFormElement} element
   */
  const onSubmit = (value, element) => {
    const text = value("say");
    element.reset();
    ask({ type: "say", text, to: to && `#${to.id}` }, "chat").then(onSent, (error) => {
      notify(problemOf(error).message);
      const input = element.querySelector("input");
      if (input && !input.value) input.value = text;
    });
  };
  const label = to ? ["Private message to ", h("bdi", nameText(to))] : publicLabel();
  return form(
    onSubmit,
    {},
    field(label, { name: "say", maxlength: 500 }, h("button", "Say")),
    to && quiet("Talk to everyone", () => talkTo(null)),
  );
}

/** It stands under private messages too, and must not pass for a way to answer them. */
function publicLabel() {
  const isClass = state.table?.kind === "class";
  return isClass ? "Message to the class and its projector" : "Message to everyone here";
}

/** On a phone the log is often out of sight. A lobby or a class says too much to pass it all on. */
function noticeNewLines() {
  const isAmongFriends = state.pair || state.table?.kind === "twothirds";
  const unseen = state.chat.filter(
    ({ serial, player }) => serial > lastSerial && player.id !== state.me?.id,
  );
  const line = unseen.filter(({ to, host }) => to || host || isAmongFriends).at(-1);
  lastSerial = state.chat.at(-1)?.serial ?? lastSerial;
  if (!line) return;
  const end = document.querySelector(".chat")?.getBoundingClientRect().bottom ?? 0;
  if (end > 0 && end <= innerHeight) return;
  // No nickname has a space in it, so none can pass for the host.
  const sender = line.host ? "The host" : nameText(line.player);
  notify(`${sender}${line.private ? ", privately" : ""}: ${line.text}`);
}

/** @param {boolean} canTalk */
export function chatPanel(canTalk) {
  noticeNewLines();
  if (!canTalk && state.chat.length === 0) return null;
  return h(
    "section.card.chat",
    { key: "chat" },
    h("h2", "Chat"),
    chatLog(state.chat),
    canTalk && chatForm(),
  );
}
