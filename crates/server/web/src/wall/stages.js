// What the wall shows at each stage of a class.

import "./stages.css";
import { deadlineOf, pickText, roundText, ruleLine } from "../class-words.js";
import { h } from "../dom.js";
import { heading, playerName, waitingDots } from "../parts.js";
import { qrCode, shortAddress } from "../screens/links.js";
import { dateTimeText, exact, rich, t } from "../words.js";
import { resultStage } from "./result.js";

/** @import { Child, ClassTable, JoinLink, Key, View } from "../../types.js" */

/**
 * A stage without a `title` has the whole wall, and shows the link itself.
 * @typedef {{ key: string, news: string, step?: Child, title?: Child, main: Child }} Stage
 */

/** More names than this are set smaller. */
const FEW_STUDENTS = 20;

/**
 * @param {ClassTable} table
 * @param {JoinLink | undefined} link
 * @returns {Stage}
 */
export function stageOf(table, link) {
  const deadline = deadlineOf(table);
  if (table.sealed) return sealedStage(table);
  if (deadline) return homeworkStage(table, link, deadline);
  if (table.open) return pickingStage(table);
  if (table.last_result) return resultStage(table, table.last_result);
  if (table.outcome === "running") return arrivalStage(table, link);
  const news = t("wall.noRounds");
  return { key: "no rounds", news, title: heading(news), main: h("div.stage") };
}

/**
 * @param {ClassTable} table
 * @param {JoinLink | undefined} link
 * @returns {Stage}
 */
function arrivalStage(table, link) {
  const { total = table.players, away = 0, latest = [] } = table.progress ?? {};
  const chips = latest.map((player) => h("li", { key: player.id }, playerName(player)));
  const crowd = h(
    "p.crowd",
    total > 0 ? countSentence("wall.studentCount", total) : t("wall.waiting"),
    away > 0 && h("span.muted", " · ", t("wall.away", { count: away })),
  );
  const listProps = { class: total > FEW_STUDENTS && "many", "aria-label": t("wall.latest") };
  const main = invitation(table, link, crowd, table.names && h("ul.chips", listProps, chips));
  return { key: "arrivals", news: t("wall.classOpen"), main };
}

/**
 * @param {ClassTable} table
 * @param {JoinLink | undefined} link
 * @param {number} deadline
 * @returns {Stage}
 */
function homeworkStage(table, link, deadline) {
  const news = t("wall.openUntil", { date: dateTimeText(deadline) });
  const picks = countSentence("wall.picksIn", table.progress?.answered ?? 0);
  const main = invitation(table, link, h("p.deadline", news), h("p.crowd", picks));
  return { key: "homework", news, main };
}

/**
 * The code as large as it can be, beside the instructions.
 * @param {ClassTable} table
 * @param {JoinLink | undefined} link
 * @param {Child[]} more
 */
function invitation(table, link, ...more) {
  return h(
    "div.stage.arrivals",
    { key: "arrivals" },
    h("div.code", link && qrCode(link)),
    h(
      "div.welcome.fitted",
      h("p.eyebrow", table.locked ? t("wall.locked") : t("wall.scan")),
      link && shortAddress(link),
      link?.reach === "loopback" && h("p.warning", t("wall.unreachable")),
      heading(h("bdi", table.name)),
      h(
        "div.rule",
        h("p", pickText(table)),
        h("p", ruleLine(table)),
        groupLine(table),
        note(table),
      ),
      more,
    ),
  );
}

/**
 * @param {ClassTable} table
 * @returns {Stage}
 */
function pickingStage(table) {
  const { answered = 0, total = 0, away = 0 } = table.progress ?? {};
  const tally = countSentence("wall.tally", answered, { total: h("span", exact(total)) });
  const main = h(
    "div.stage.picking.fitted",
    { key: "picking" },
    h("div.ask", h("p", pickText(table)), groupLine(table), note(table)),
    h("p.tally", tally),
    h("div.meter", h("i", { style: `width: ${(100 * answered) / (total || 1)}%` })),
    away > 0 ? h("p.muted", t("wall.away", { count: away })) : waitingDots(),
  );
  return {
    key: `round ${table.round}`,
    news: t("wall.roundOpen", { round: table.round }),
    step: [roundText(table), table.reopened && t("wall.reopened")],
    title: heading(ruleLine(table)),
    main,
  };
}

/**
 * @param {ClassTable} table
 * @returns {Stage}
 */
function sealedStage(table) {
  const news = t("wall.sealed");
  const tally = h("p.tally", countSentence("wall.picksIn", table.progress?.answered ?? 0));
  const main = h("div.stage.picking", { key: "sealed" }, tally, h("p.ask", news));
  return { key: "sealed", news, step: roundText(table), title: heading(ruleLine(table)), main };
}

/**
 * A sentence whose count stands out.
 * @param {Key} key
 * @param {number} count
 * @param {Record<string, View>} [others]
 */
function countSentence(key, count, others) {
  const pieces = rich(key, { count, ...others });
  return pieces.map((piece) => (piece === exact(count) ? h("b", piece) : piece));
}

/**
 * Leftovers make the groups larger than was asked for: 40 students in groups of 16 are two of 20.
 * @param {ClassTable} table
 */
function groupLine(table) {
  const { group_size, group_count } = table;
  if (!group_size || group_count === 1) return null;
  const students = Math.max(group_size, table.progress?.total ?? table.players);
  const groups = group_count ?? Math.floor(students / group_size);
  return h("p", t("wall.inGroups", { count: Math.round(students / groups) }));
}

/** @param {ClassTable} table */
const note = (table) => table.note && h("p.host-note", h("bdi", table.note));
