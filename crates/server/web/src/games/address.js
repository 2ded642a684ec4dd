// A game has an entry of its own in the browser's history, above the start page or the lobby.
// Its address leads back to the game, and going back from it leaves the game.

import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { go } from "../navigation.js";
import { button, closeDialog, dialog, openDialog, primary, quiet } from "../parts.js";
import { pathOf } from "../routes.js";
import { remember, tab } from "../storage.js";
import { state } from "../store.js";
import { t } from "../words.js";
import { forgetGame, giveUpSeat } from "./seat.js";

/** @import { Seat } from "../../types.js" */

export const LOBBY = "/?lobby";

/** @param {Seat} seat */
function addressOf({ name, isWatching }) {
  return name === null ? "/?tictactoe" : pathOf(isWatching ? "watch" : "join", name);
}

const here = () => location.pathname + location.search;

/** Whether the browser stands on the game's own entry. */
export const isAtGame = () => tab.seat !== undefined && addressOf(tab.seat) === here();

/** @param {Seat} seat */
export function useAddressOf(seat) {
  useEffect(`address ${JSON.stringify(seat)}`, () => {
    const hasEntry = isAtGame();
    const from = hasEntry ? (tab.seat?.from ?? "/") : homeAddress();
    remember({ seat: { ...seat, from } });
    // One who came by a link has nothing of this page to go back to yet.
    if (!hasEntry) history.replaceState(history.state, "", from);
    if (addressOf(seat) !== here()) go(addressOf(seat), { replace: hasEntry });
  });
}

function homeAddress() {
  const { page, query } = state.route;
  const isInLobby = page === "home" ? "lobby" in query : state.me?.nickname;
  return isInLobby ? LOBBY : "/";
}

function returnToGame() {
  if (tab.seat && !isAtGame()) go(addressOf(tab.seat));
}

async function leave() {
  if (!(await giveUpSeat())) return returnToGame();
  const from = isAtGame() && tab.seat?.from;
  forgetGame();
  if (!from) return;
  // So that Forward does not lead into a game that has been left.
  go(from, { replace: true });
  history.back();
}

function askToLeave() {
  returnToGame();
  openDialog("leave");
}

/**
 * The browser's Back button does the same.
 * @param {boolean} asksFirst
 */
export function leaveButton(asksFirst) {
  const action = asksFirst ? askToLeave : leave;
  useEffect(`back ${asksFirst}`, () => {
    const onBack = () => tab.seat && action();
    addEventListener("popstate", onBack);
    return () => removeEventListener("popstate", onBack);
  });
  return quiet(t("games.leave.button"), action, { key: "leave" });
}

export function leaveDialog() {
  if (state.dialog !== "leave") return null;
  return dialog(
    t("games.leave.question"),
    h("p", t("games.leave.warning")),
    h(
      "div.actions",
      primary(t("games.leave.yes"), leave),
      button(t("games.leave.no"), closeDialog),
    ),
  );
}
