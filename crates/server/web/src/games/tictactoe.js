import { h } from "../dom.js";
import { button, heading, playerName, primary, problemLine, waitingDots } from "../parts.js";
import { chatPanel } from "../screens/chat.js";
import { frame } from "../screens/frame.js";
import { command } from "../session.js";
import { state, update } from "../store.js";
import { exact, nameText, t } from "../words.js";
import { leaveButton, leaveDialog } from "./address.js";
import { board, boardText, markShape } from "./board.js";
import { pairAgainButton, useWatch } from "./entrance.js";
import { clock, invitation } from "./parts.js";
import { isMe, play } from "./seat.js";

/** @import { Mark, Pair, Screen } from "../../types.js" */

/**
 * @param {Pair} pair
 * @returns {Screen}
 */
export function tictactoeScreen(pair) {
  // The players may come together again in a room of the same name.
  if (pair.ending && pair.isWatching && pair.room) useWatch(pair.room);
  if (pair.game === null && !pair.ending) return waitingScreen(pair);
  const status = statusText(pair);
  const note = noteText(pair);
  const { draws } = pair.series;
  const isPlaying = !pair.isWatching && !pair.result && !pair.ending;
  const body = frame(
    "column match",
    h(
      "div.stack.scores",
      h("div.versus", score(pair, "O"), score(pair, "X")),
      h("div", heading(status), h("p.note", note)),
      // The question of a replay waits for one who is away.
      pair.result && play.away.size > 0 ? h("div.clock") : clock(),
    ),
    board(pair),
    h(
      "div.stack.choices",
      h("div.actions", !pair.isWatching && againButton(pair), leaveButton(isPlaying)),
      problemLine(),
      draws > 0 && h("p.hint.centered", t("games.tictactoe.draws", { count: draws })),
      chatPanel(!pair.ending),
    ),
  );
  const news = [status, note, isPlaying && pair.board && boardText(pair.board.cells)];
  return {
    key: `match ${pair.game}`,
    title: status,
    news: news.filter(Boolean).join("\n"),
    body,
    dialog: leaveDialog(),
  };
}

/**
 * @param {Pair} pair
 * @returns {Screen}
 */
function waitingScreen({ isWatching, room }) {
  const title = isWatching ? t("games.tictactoe.waitingForTwo") : t("games.tictactoe.waiting");
  const note = absenceText();
  const isAlone = !isWatching && !note;
  const body = frame(
    "column middle",
    heading(title),
    waitingDots(),
    note && h("p.muted", note),
    room && isAlone && invitation(),
    isAlone && [
      (room ? button : primary)(t("games.tictactoe.computer"), () => command({ type: "bot" })),
      button(t("games.tictactoe.unbeatable"), () => command({ type: "bot", strategy: "perfect" })),
    ],
    leaveButton(false),
    chatPanel(true),
  );
  return { key: "waiting", title, news: note || title, body };
}

/**
 * @param {Pair} pair
 * @param {Mark} mark
 */
const playerWith = (pair, mark) => pair.players[mark === "O" ? 0 : 1];

/** @param {Pair} pair */
function statusText(pair) {
  const { board, result, ending, symbol } = pair;
  if (result?.winner) {
    const { winner } = result;
    return isMe(winner) ? t("games.youWin") : t("games.wins", { name: nameText(winner) });
  }
  if (result?.outcome === "draw") return t("games.tictactoe.draw");
  if (ending && !result) {
    return pair.isWatching ? t("games.tictactoe.hasEnded") : t("games.tictactoe.disconnected");
  }
  const mover = board?.turn && playerWith(pair, board.turn);
  if (!mover) return result ? t("games.tictactoe.timeUp") : t("games.tictactoe.title");
  if (board.turn === symbol) {
    return result ? t("games.tictactoe.yourTimeUp") : t("games.tictactoe.yourTurn");
  }
  const name = nameText(mover);
  return result ? t("games.tictactoe.theirTimeUp", { name }) : t("games.tictactoe.turn", { name });
}

function absenceText() {
  const [absent] = play.away.values();
  return absent ? t("games.isAway", { name: nameText(absent) }) : "";
}

/**
 * What the others are doing.
 * @param {Pair} pair
 */
function noteText({ players, result, ending, replaying, isWatching }) {
  if (ending && !result) return "";
  if (ending && isWatching) return t("games.tictactoe.hasEnded");
  const others = players.filter((player) => !isMe(player));
  const partner = { name: others[0] && nameText(others[0]) };
  if (ending === "partner_left") return t("games.hasLeft", partner);
  if (ending) return t("games.tictactoe.noReplay");
  if (play.away.size > 0) return absenceText();
  const eager = others.find(({ id }) => replaying.includes(id));
  if (eager) return t("games.tictactoe.wantsReplay", { name: nameText(eager) });
  return replaying.length > 0 ? t("games.tictactoe.awaitingReplay", partner) : "";
}

/**
 * @param {Pair} pair
 * @param {Mark} mark
 */
function score(pair, mark) {
  const player = playerWith(pair, mark);
  const isToMove = !pair.result && !pair.ending && pair.board?.turn === mark;
  const count = pair.series[mark];
  return h(
    "div",
    { class: isToMove && "to-move" },
    markShape(mark),
    mark === pair.symbol ? h("span.name", t("games.you")) : player && playerName(player),
    h("b", { "aria-hidden": "true" }, exact(count)),
    h("span.unseen", t("games.tictactoe.score", { mark, count })),
  );
}

/** @param {Pair} pair */
function againButton({ ending, result, room, replaying }) {
  const { me } = state;
  if (ending) return pairAgainButton(room);
  if (!result || !me) return null;
  const hasAgreed = replaying.includes(me.id);
  const agree = async () => {
    if (hasAgreed) return;
    replaying.push(me.id);
    update();
    if (!(await command({ type: "replay", yes: true }))) replaying.pop();
  };
  return primary(t("games.playAgain"), agree, { "aria-disabled": String(hasAgreed) });
}
