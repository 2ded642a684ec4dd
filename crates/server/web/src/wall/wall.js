// A class on the projector: the same for its host and for a second screen, but for the controls.

import { chart } from "../charts/chart.js";
import { histogram, levelFigures, pickFigures, starIcon } from "../charts/histogram.js";
import { trendFigures, trendOf } from "../charts/trend.js";
import { h } from "../dom.js";
import { heading, playerName, waitingDots, winnerNames } from "../parts.js";
import { chatLog } from "../screens/chat.js";
import { joinLink, qrCode, shortAddress } from "../screens/links.js";
import { roundText, ruleLine } from "../screens/student.js";
import { state } from "../store.js";
import { tab } from "../storage.js";
import { count, figure, resultText, targetText, winningText } from "../words.js";

/** @import { Child, ClassResult, ClassTable, Figures, Player, Screen } from "../../types.js" */

const CHAT_LINES = 12;
const NAMED_WINNERS = 4;

/**
 * @param {ClassTable} table
 * @param {Pick<Screen, "body" | "dialog" | "onkey"> | null} controls
 * @returns {Screen}
 */
export function wallScreen(table, controls) {
  const { key, news, top, stage } = phase(table);
  const body = h(
    "div.wall",
    { class: key === "arrivals" && "arriving" },
    top && h("header", top, !state.over && corner(table)),
    h("main", stage, chatColumn(table)),
    controls?.body,
  );
  return { ...controls, key, title: table.name, news, wall: true, body };
}

/**
 * @param {ClassTable} table
 * @returns {{ key: string, news: string, top: Child, stage: Child }}
 */
function phase(table) {
  const result = table.last_result;
  if (table.open && !state.over) {
    const top = title(table, roundText(table), heading(ruleLine(table)));
    return {
      key: `round ${table.round}`,
      news: `Round ${table.round} is open.`,
      top,
      stage: answers(table),
    };
  }
  if (result) {
    const top = resultTitle(table, result);
    return {
      key: `result ${result.round}`,
      news: resultText(result),
      top,
      stage: resultStage(table, result),
    };
  }
  if (state.over) {
    const top = title(table, "No round was played", heading("The class is over"));
    return { key: "over", news: "The class is over.", top, stage: h("div.stage") };
  }
  return { key: "arrivals", news: "The class is open.", top: null, stage: arrivals(table) };
}

/**
 * @param {ClassTable} table
 * @param {string} step
 * @param {Child[]} lines
 */
function title(table, step, ...lines) {
  const ended = state.over && table.last_result && " · The class is over";
  return h("div.title", h("p.eyebrow", h("bdi", table.name), ` · ${step}`, ended), lines);
}

/**
 * How a student is named on the wall.
 * @param {ClassTable} table
 * @param {Player} player
 */
export function wallName(table, player) {
  return table.names ? playerName(player) : h("span.name", `#${player.id}`);
}

/** @param {ClassTable} table */
function corner(table) {
  const link = joinLink();
  if (!link) return null;
  const label = table.locked ? "Locked to newcomers" : "Join at";
  return h("div.corner", h("div", h("p.muted", label), shortAddress(link)), qrCode(link));
}

/** @param {ClassTable} table */
function arrivals(table) {
  const link = joinLink();
  const isLocal = link?.url.startsWith("http://127.");
  const { total = table.players, away = 0, latest = [] } = table.progress ?? {};
  const names = table.names ? latest : [];
  const chips = names.map((player) => h("li", { key: player.id }, playerName(player)));
  const crowd =
    total > 0
      ? [h("b", figure(total)), total === 1 ? " student" : " students"]
      : "Waiting for students";
  return h(
    "div.stage.arrivals",
    { key: "arrivals" },
    h("div.code", link && qrCode(link)),
    h(
      "div.welcome",
      h("p.eyebrow", table.locked ? "Locked to newcomers" : "Scan the code, or go to"),
      link && shortAddress(link),
      isLocal && h("p.warning", "No phone can reach this address. Is the laptop on the Wi-Fi?"),
      heading(h("bdi", table.name)),
      h("p.rule", "Pick a number from 0 to 100.", h("br"), ruleLine(tab.nextRule ?? table), "."),
      h("p.crowd", crowd, away > 0 && h("span.muted", ` · ${figure(away)} away`)),
      h("ul.chips", { class: total > 20 && "many", "aria-label": "The latest to join" }, chips),
    ),
  );
}

/** @param {ClassTable} table */
function answers(table) {
  const { answered = 0, total = 0, away = 0 } = table.progress ?? {};
  return h(
    "div.stage.answers",
    { key: "answers" },
    h("p.ask", "Pick a whole number from 0 to 100"),
    h("p.tally", h("b", figure(answered)), ` of ${figure(total)} answered`),
    h("div.meter", h("i", { style: `transform: scaleX(${answered / (total || 1)})` })),
    away > 0 ? h("p.muted", `${figure(away)} away`) : waitingDots(),
  );
}

/**
 * @param {ClassTable} table
 * @param {ClassResult} result
 */
function resultTitle(table, result) {
  const step = `${roundText(table)} · ${count(result.pick_count, "pick")}`;
  if (result.pick_count === 0) return title(table, step, heading("Nobody picked"));
  const names = table.names && winnerNames(result, NAMED_WINNERS);
  const won = names
    ? [names, ` won with ${result.winning_picks.join(" and ")}`]
    : winningText(result);
  return title(
    table,
    step,
    heading("Target ", h("span.star", figure(result.target)), " ", h("small", targetText(result))),
    h("p.winners", starIcon(), won),
  );
}

/**
 * @param {ClassTable} table
 * @param {ClassResult} result
 */
function resultStage(table, result) {
  // A second screen cannot fetch the debrief, so it ends on the last round beside the trend.
  const showsTrend = state.over && table.role === "watcher" && table.trend.length > 1;
  const figures = [levelFigures(result), pickFigures(result)];
  if (showsTrend) figures.push(trendFigures(table.trend, []));
  return h(
    "div.stage.result",
    { key: `result ${result.round}` },
    state.unsaved && h("p.warning", "The server could not save this round. Check its disk."),
    h(
      "div.charts",
      chart(resultText(result), histogram(result, null)),
      showsTrend && chart("The average by round", trendOf(table.trend, [], [])),
    ),
    h("div.unseen", figures.map(asSentence)),
  );
}

/**
 * For a screen reader. An unseen table of a hundred rows would hold up the chart.
 * @param {Figures} figures
 */
function asSentence({ caption, head, rows }) {
  const parts = rows.map((row) => row.map((cell, index) => `${head[index]} ${cell}`).join(", "));
  return h("p", `${caption}. ${parts.join("; ")}.`);
}

/**
 * A column of its own, which no message can widen. Private messages never appear in it.
 * @param {ClassTable} table
 */
function chatColumn(table) {
  if (!table.chat || state.over) return null;
  const lines = state.chat.filter((line) => !line.private).slice(-CHAT_LINES);
  const log = chatLog(lines, (player) => wallName(table, player));
  return h("section.talk", { key: "chat" }, h("h2", "Chat"), log);
}
