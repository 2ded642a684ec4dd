// The screens that are meant for a projector.

import { screen as debriefScreen } from "../debrief/index.js";
import { loadingScreen } from "../screens/join.js";
import { state } from "../store.js";
import { hostControls } from "./controls.js";
import { setupScreen } from "./setup.js";
import { wallScreen } from "./wall.js";

export function screen() {
  const { table } = state;
  if (state.debrief) return debriefScreen();
  if (table?.kind === "class") {
    return wallScreen(table, table.role === "host" ? hostControls(table) : null);
  }
  return state.arrived ? setupScreen() : loadingScreen();
}
