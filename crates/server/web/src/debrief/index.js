// A student's debrief. The host's is in host.js.

import { loadingScreen } from "../screens/frame.js";
import { state } from "../store.js";
import { deckScreen } from "./deck.js";

export function screen() {
  return state.table?.kind === "class" ? deckScreen(state.table) : loadingScreen();
}
