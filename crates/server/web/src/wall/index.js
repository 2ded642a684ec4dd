// Which of a host's screens, or of a second screen's, stands for the state.

import "./host.css";
import { hostDebrief } from "../debrief/host.js";
import { useInterval } from "../effects.js";
import { go } from "../navigation.js";
import { primary } from "../parts.js";
import { loadingScreen, messageScreen } from "../screens/frame.js";
import { enter } from "../session.js";
import { state } from "../store.js";
import { t } from "../words.js";
import { hostControls, watcherControls } from "./controls.js";
import { hostDialog } from "./dialogs.js";
import { setupScreen } from "./setup.js";
import { useWakeLock } from "./wake-lock.js";
import { wallScreen } from "./wall.js";

/** @import { ClassTable, Screen } from "../../types.js" */

const NEW_CLASS_POLL_MS = 3000;

/** @returns {Screen} */
export function screen() {
  const { table, place, route } = state;
  if (table?.kind === "class" && table.role === "watcher") return watcherScreen(table);
  if (table?.kind === "class" && table.role === "host" && table.game === route.game) {
    return hostScreen(table);
  }
  if (!place) return loadingScreen();
  return route.game === null ? setupScreen(place) : noClassScreen();
}

/** @param {ClassTable} table */
function hostScreen(table) {
  const { place, route } = state;
  if ("another" in route.query) return place ? setupScreen(place, table) : loadingScreen();
  useWakeLock();
  const shown =
    "debrief" in route.query ? hostDebrief(table) : wallScreen(table, hostControls(table));
  return { ...shown, dialog: shown.dialog || hostDialog(table) };
}

/** @param {ClassTable} table */
function watcherScreen(table) {
  useWakeLock();
  if (table.outcome !== "running") useInterval("look for a new class", NEW_CLASS_POLL_MS, enter);
  return wallScreen(table, watcherControls());
}

function noClassScreen() {
  const why = state.removed === "removed" ? t("wall.takenAway") : t("wall.noClassWhy");
  const back = primary(t("wall.yourClasses"), () => go("/host"));
  return messageScreen(t("wall.noClass"), why, back);
}
