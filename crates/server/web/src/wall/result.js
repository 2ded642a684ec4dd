// A closed round on the wall.

import { chart, hasGroups } from "../charts/chart.js";
import { groupFigures, groupSpread, groupsText } from "../charts/groups.js";
import { histogram, resultFigures, starIcon } from "../charts/histogram.js";
import { trendFigures, trendOf } from "../charts/trend.js";
import { resultText, roundText, winnerNames, winningText } from "../class-words.js";
import { h } from "../dom.js";
import { heading } from "../parts.js";
import { exact, figure, listText, rich, ruleText, t } from "../words.js";

/** @import { ClassResult, ClassTable, Figures } from "../../types.js" */
/** @import { Stage } from "./stages.js" */

const NAMED_WINNERS = 4;

/**
 * @param {ClassTable} table
 * @param {ClassResult} result
 * @returns {Stage}
 */
export function resultStage(table, result) {
  const key = `result ${result.round}`;
  const isGrouped = hasGroups(result);
  const news = isGrouped ? groupsText(result) : resultText(result);
  const charts = [chart(isGrouped ? t("wall.allPicks") : news, histogram(result, null))];
  const figures = resultFigures(result);
  if (isGrouped) {
    charts.push(chart(news, groupSpread(result)));
    figures.push(groupFigures(result));
  } else if (showsTrend(table)) {
    charts.push(chart(t("wall.trend"), trendOf(table.trend, [], [])));
    figures.push(trendFigures(table.trend, []));
  }
  const main = h(
    "div.stage.result",
    { key },
    result.pick_count > 0 && h("p.winners", starIcon(), winners(result)),
    h("div.charts", charts),
    h("div.unseen", figures.map(asSentence)),
  );
  const shownGroups = result.groups?.length ?? 0;
  const step = [
    roundText(table),
    t("wall.pickCount", { count: result.pick_count }),
    isGrouped &&
      shownGroups < (table.group_count ?? 0) &&
      t("wall.someGroups", { count: shownGroups }),
    result.bot_count > 0 && t("wall.botPicks", { count: result.bot_count }),
  ];
  return { key, news, step, title: title(table, result), main };
}

/**
 * A second screen cannot fetch the debrief, so it ends on the last round beside the trend.
 * @param {ClassTable} table
 */
function showsTrend({ role, outcome, trend, quotes }) {
  return role === "watcher" && outcome !== "running" && trend.length > 1 && !quotes?.length;
}

/**
 * @param {ClassTable} table
 * @param {ClassResult} result
 */
function title(table, result) {
  if (result.pick_count === 0) return heading(t("class.nobodyPicked", { round: result.round }));
  const rule = ruleText(result);
  /** @param {number | null} value */
  const highlighted = (value) => h("span.star", figure(value));
  if (hasGroups(result)) {
    return [
      heading(rich("wall.average", { average: highlighted(result.average) })),
      h("p.subtitle", t("wall.groupTargets", { count: table.group_count, rule })),
    ];
  }
  return [
    heading(rich("wall.target", { target: highlighted(result.target) })),
    h("p.subtitle", t(`wall.basis.${result.statistic}`, { rule, basis: figure(result.basis) })),
  ];
}

/** @param {ClassResult} result */
function winners(result) {
  const names = winnerNames(result, NAMED_WINNERS);
  const count = result.winner_count;
  if (hasGroups(result)) {
    return names ? rich("wall.namesWonGroups", { names }) : t("wall.wonGroups", { count });
  }
  const picks = listText(result.winning_picks.map(exact));
  if (!names) return winningText(result);
  return count === 1
    ? rich("wall.oneWon", { name: names, picks })
    : rich("wall.severalWon", { names, picks });
}

/**
 * For a screen reader. An unseen table of a hundred rows would hold up the chart.
 * @param {Figures} figures
 */
function asSentence({ caption, head, rows }) {
  const parts = rows.map((row) => row.map((cell, index) => `${head[index]} ${cell}`).join(", "));
  return h("p", `${caption}. ${parts.join("; ")}.`);
}
