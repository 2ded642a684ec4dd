// A class on the projector: the same for its host and for a second screen, but for the controls.

import "./wall.css";
import { quoteList } from "../debrief/quotes.js";
import { h } from "../dom.js";
import { language } from "../language.js";
import { chatLog } from "../screens/chat.js";
import { qrCode, shortAddress, useJoinLink } from "../screens/links.js";
import { state } from "../store.js";
import { isSameRule, rich, ruleText, t } from "../words.js";
import { useFittedText } from "./fit.js";
import { stageOf } from "./stages.js";

/** @import { Child, ClassTable, JoinLink, Screen } from "../../types.js" */

const CHAT_LINES = 12;
/** In characters. A longer message is set smaller, to leave room for the chart. */
const SHORT_MESSAGE = 120;

/**
 * @param {ClassTable} table
 * @param {Pick<Screen, "body" | "onkey">} controls
 * @returns {Screen}
 */
export function wallScreen(table, controls) {
  const isRunning = table.outcome === "running";
  const link = isRunning ? useJoinLink() : undefined;
  const { key, news, step, title, main } = stageOf(table, link);
  const eyebrow = [h("bdi", table.name), step, !isRunning && t("student.over")];
  const hasChat = isRunning && table.chat;
  const quotes = !table.open && quoteList(table.quotes ?? []);
  const body = h(
    "div.wall",
    title && h("header", h("div.title", factLine(eyebrow), title), link && corner(table, link)),
    hostMessage(table),
    h("main", { class: hasChat && "with-chat" }, main, quotes, hasChat && chatColumn()),
    isRunning && nextRule(table),
    controls.body,
  );
  // A new key takes the focus off the language switch, where a clicker would change the language.
  const screenKey = `${key} ${language.code}`;
  useFittedText(`${screenKey} ${link?.url} ${table.players > 0}`);
  return { key: screenKey, title: table.name, news, wall: true, body, onkey: controls.onkey };
}

/** @param {Child[]} facts each of which stands by itself */
function factLine(facts) {
  const shown = facts.flat().filter(Boolean);
  return h(
    "p.eyebrow",
    shown.map((fact, index) => [index > 0 && " · ", fact]),
  );
}

/**
 * @param {ClassTable} table
 * @param {JoinLink} link
 */
function corner(table, link) {
  const label = table.locked ? t("wall.locked") : t("wall.joinAt");
  return h("div.corner", h("div", h("p.muted", label), shortAddress(link)), qrCode(link));
}

/** @param {ClassTable} table */
function hostMessage({ message }) {
  if (!message) return null;
  const props = { role: "status", dir: "auto", class: message.length > SHORT_MESSAGE && "long" };
  return h("p.wall-message", props, message);
}

/** @param {ClassTable} table */
function nextRule(table) {
  if (table.round === 0 || isSameRule(table, table.next)) return null;
  const rule = h("em", ruleText(table.next));
  return h("p.next-rule", { role: "status" }, rich("student.nextRule", { rule }));
}

/** A column of its own, which no message can widen. Private messages never appear in it. */
function chatColumn() {
  const lines = state.chat.filter((line) => !line.private).slice(-CHAT_LINES);
  const log = chatLog(lines);
  return h("section.talk", { key: "chat" }, h("h2", t("chat.title")), log);
}
