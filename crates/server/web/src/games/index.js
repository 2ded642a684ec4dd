// The start page, the lobby and the games among friends.

import "./games.css";
import { useEffect } from "../effects.js";
import { loadingScreen } from "../screens/frame.js";
import { enter } from "../session.js";
import { tab } from "../storage.js";
import { state } from "../store.js";
import { isAtGame, useAddressOf } from "./address.js";
import { elsewhereScreen, joinScreen, lostSeatScreen, watchScreen } from "./entrance.js";
import { homeScreen } from "./home.js";
import { lobbyScreen, useLobby } from "./lobby.js";
import { currentSeat, forgetGame, play } from "./seat.js";
import { tictactoeScreen } from "./tictactoe.js";
import { twoThirdsScreen } from "./twothirds.js";

/** @import { Screen, Seat } from "../../types.js" */

const DOUBLE_TAP_MS = 400;

/** @returns {Screen} */
export function screen() {
  const seat = currentSeat();
  const chosen = seat ? screenAt(seat) : screenWithoutSeat();
  useEffect(`ignore taps on ${chosen.key}`, ignoreSecondTap);
  return chosen;
}

/** @param {Seat} seat */
function screenAt(seat) {
  const { route, place, table } = state;
  if (route.page !== "home" && !isAtGame()) {
    if (!place) return loadingScreen();
    const isForAnother = route.page === "class" || (place.about && place.about.name !== seat.name);
    if (isForAnother) return elsewhereScreen();
  }
  useAddressOf(seat);
  useEffect("true clock", askAgainOnWaking);
  if (table?.kind === "twothirds") return twoThirdsScreen(table);
  return play.pair ? tictactoeScreen(play.pair) : loadingScreen();
}

function screenWithoutSeat() {
  const { route, place, me } = state;
  if (state.seated || !place) return loadingScreen();
  if (tab.seat && me && isAtGame()) return lostSeatScreen(tab.seat);
  if (tab.seat) useEffect("forget the game", forgetGame);
  if (route.page === "home") {
    const lobby = useLobby(place);
    const isInLobby = "lobby" in route.query && me?.nickname && !lobby.only_classes;
    return isInLobby ? lobbyScreen(lobby) : homeScreen(lobby, place);
  }
  if (!place.about || place.about.kind === "class") return loadingScreen();
  return route.page === "watch" ? watchScreen(route.name) : joinScreen(place.about);
}

/** The second half of a double tap would press whatever the next screen has in that place. */
function ignoreSecondTap() {
  const { classList } = document.documentElement;
  const end = () => classList.remove("settling");
  const timer = setTimeout(end, DOUBLE_TAP_MS);
  classList.add("settling");
  return () => {
    clearTimeout(timer);
    end();
  };
}

/** What came while the phone slept is read late, so the time that it gives is too long. */
function askAgainOnWaking() {
  const onChange = () => !document.hidden && state.seated && enter();
  document.addEventListener("visibilitychange", onChange);
  return () => document.removeEventListener("visibilitychange", onChange);
}
