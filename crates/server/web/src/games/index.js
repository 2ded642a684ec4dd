// The start page, the lobby and the games among friends.

import { loadingScreen } from "../screens/join.js";
import { state } from "../store.js";
import { homeScreen } from "./home.js";
import { lobbyScreen } from "./lobby.js";
import { tictactoeScreen } from "./tictactoe.js";
import { twoThirdsScreen } from "./twothirds.js";

export function screen() {
  if (state.pair) return tictactoeScreen(state.pair);
  if (state.table?.kind === "twothirds") return twoThirdsScreen(state.table);
  if (!state.arrived) return loadingScreen();
  return state.me?.nickname ? lobbyScreen() : homeScreen();
}
