// The screens at a game's address for one who has no seat in it.

import { h } from "../dom.js";
import { useInterval } from "../effects.js";
import { go } from "../navigation.js";
import { button, heading, primary, problemLine } from "../parts.js";
import { useReply } from "../replies.js";
import { pathOf } from "../routes.js";
import { frame, homeLink, loadingScreen, messageScreen } from "../screens/frame.js";
import { enter } from "../session.js";
import { state } from "../store.js";
import { refusalText, rich, t } from "../words.js";
import { leaveButton } from "./address.js";
import { forgetGame, giveUpSeat, play } from "./seat.js";
import { nameForm, takeSeat, typedHello } from "./sign-in.js";

/** @import { About, Screen, Seat } from "../../types.js" */

const LOOK_AGAIN_MS = 2000;

/**
 * @param {About} about
 * @returns {Screen}
 */
export function joinScreen({ name, kind, open }) {
  useInterval("look again", LOOK_AGAIN_MS, enter);
  if (!open) {
    const watch = primary(t("games.watch"), () => takeSeat({ type: "watch", name }));
    const why = rich("games.join.tooLateWhy", { name });
    return messageScreen(t("games.join.tooLate"), why, watch, problemLine(), homeLink());
  }
  const request = /** @type {const} */ ({ type: "join", name });
  const what = kind === "tictactoe" ? t("games.join.tictactoe") : t("games.join.twothirds");
  const nickname = state.me?.nickname;
  const asGuest = () => takeSeat(request, typedHello());
  const body = frame(
    "column middle",
    h("div.card.banner", h("p.eyebrow", what), heading(h("bdi", name))),
    nickname
      ? [primary(rich("games.join.as", { name: nickname }), () => takeSeat(request)), problemLine()]
      : [
          nameForm(t("join.join"), (hello) => takeSeat(request, hello)),
          kind === "tictactoe" && button(t("games.join.asGuest"), asGuest),
        ],
  );
  return { key: "join", title: name, body };
}

/**
 * Asks to watch, until the game of that name can be.
 * @param {string} name
 */
export const useWatch = (name) => useReply({ type: "watch", name }, { everyMs: LOOK_AGAIN_MS });

/** @param {string} name */
export function watchScreen(name) {
  const { problem } = useWatch(name);
  if (!problem) return loadingScreen();
  const isEarly = problem.code === "not_started";
  return messageScreen(
    t("games.watching.nothing"),
    isEarly ? rich("games.watching.notStarted", { name }) : refusalText(problem),
    isEarly && button(t("games.watching.join"), () => go(pathOf("join", name), { replace: true })),
    homeLink(),
  );
}

/** For one who has a seat, and follows the link to something else. */
export function elsewhereScreen() {
  const leave = async () => {
    if (!(await giveUpSeat())) return;
    forgetGame();
    enter();
  };
  return messageScreen(
    t("games.elsewhere.title"),
    t("games.elsewhere.why"),
    primary(t("games.elsewhere.leave"), leave),
    button(t("games.elsewhere.stay"), () => go("/", { replace: true })),
  );
}

/**
 * The server keeps neither a watcher nor a place in the queue, so those are asked for again.
 * @param {Seat} seat
 */
export function lostSeatScreen({ kind, name, isWatching, isQueued }) {
  const { stoppedBy } = play;
  if (isWatching && name && !stoppedBy) return watchScreen(name);
  const leave = leaveButton(false);
  if (stoppedBy) return messageScreen(t("games.lost.stopped"), t(`games.lost.${stoppedBy}`), leave);
  if (isQueued && !useReply({ type: "pair", stay: true }).problem) return loadingScreen();
  const again = kind === "tictactoe" && [pairAgainButton(name), problemLine()];
  return messageScreen(t("games.lost.title"), t("games.lost.why"), again, leave);
}

/** @param {string | null} room */
export function pairAgainButton(room) {
  const label = room ? t("games.tictactoe.waitHere") : t("games.tictactoe.newPartner");
  return primary(label, () => takeSeat({ type: "pair", room, stay: true }));
}
