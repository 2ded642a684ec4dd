import { h } from "../dom.js";
import { MAX_GAME_NAME_CHARS } from "../limits.js";
import { go } from "../navigation.js";
import {
  button,
  dialog,
  field,
  form,
  heading,
  openDialog,
  playerName,
  primary,
  problemLine,
  quiet,
} from "../parts.js";
import { useReply } from "../replies.js";
import { pathOf } from "../routes.js";
import { chatPanel, talkTo } from "../screens/chat.js";
import { frame } from "../screens/frame.js";
import { command } from "../session.js";
import { state } from "../store.js";
import { exact, t } from "../words.js";
import { isMe } from "./seat.js";
import { takeSeat } from "./sign-in.js";

/** @import { Child, Leader, Listing, LobbyView, Place, Screen } from "../../types.js" */

// The server announces new games, but not who comes and goes.
const REFRESH = { everyMs: 3000 };

/**
 * @param {Place} place
 * @returns {LobbyView}
 */
export function useLobby({ only_classes, public: isPublic }) {
  const empty = { games: [], players: [], game_count: 0, player_count: 0, only_classes };
  // Such a server lists nothing, and a tunnel in front of it counts every request.
  if (only_classes && isPublic) return empty;
  return useReply({ type: "lobby" }, { ...REFRESH, version: state.me?.id }).reply ?? empty;
}

/**
 * @param {LobbyView} lobby
 * @returns {Screen}
 */
export function lobbyScreen(lobby) {
  const leaderboard = useReply({ type: "leaderboard" }, REFRESH).reply;
  const games = h("ul.list", lobby.games.map(listing));
  const body = frame(
    "column lobby",
    heading(t("games.lobby.title")),
    h(
      "div.columns",
      h(
        "div.stack",
        newGames(),
        section(t("games.lobby.games"), games, more(lobby.game_count, lobby.games)),
        chatPanel(true),
      ),
      h(
        "div.stack",
        online(lobby),
        section(t("games.lobby.twothirdsLeaders"), leaders(leaderboard?.twothirds)),
        section(t("games.lobby.tictactoeLeaders"), leaders(leaderboard?.tictactoe)),
        hostLink(),
      ),
    ),
  );
  return { key: "lobby", title: t("games.lobby.title"), body, dialog: namingDialog() };
}

function newGames() {
  const ticTacToe = h(
    "div.actions",
    primary(t("games.tictactoe.play"), () => command({ type: "pair", stay: true })),
    button(t("games.lobby.openRoom"), () => openDialog("room")),
  );
  const twoThirds = h(
    "div.actions",
    primary(t("games.twothirds.play"), () => command({ type: "join" })),
    button(t("games.lobby.create"), () => openDialog("create")),
  );
  return [
    section(t("games.tictactoe.title"), ticTacToe),
    section(t("games.twothirds.title"), twoThirds),
  ];
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const section = (title, ...content) => h("section.card", h("h2", title), content);

export const hostLink = () => h("a.button.quiet", { href: "/host" }, t("games.host"));

/**
 * @param {number} total
 * @param {unknown[]} listed
 */
export function more(total, listed) {
  return total > listed.length && h("p.hint", t("games.more", { count: total - listed.length }));
}

/** @param {Listing} game */
function listing({ name, kind, players, open }) {
  const isClass = kind === "class";
  const watchProps = { "aria-label": t("games.lobby.watchOf", { name }) };
  const watch = isClass
    ? h("a.button.quiet", { href: pathOf("watch", name), ...watchProps }, t("games.watch"))
    : !open && button(t("games.watch"), () => command({ type: "watch", name }), watchProps);
  const join = () => (isClass ? go(pathOf("join", name)) : command({ type: "join", name }));
  const joinProps = { "aria-label": t("games.lobby.joinOf", { name }) };
  const about = t(`games.lobby.listing.${kind}`, { count: players });
  return h(
    "li",
    { key: name },
    h("div", h("b", h("bdi", name)), h("p.hint", about)),
    watch,
    (open || isClass) && button(t("join.join"), join, joinProps),
  );
}

/** @param {LobbyView} lobby */
function online({ players, player_count: count }) {
  const props = { title: t("games.lobby.write") };
  const items = players.map((player) => {
    const name = playerName(player);
    const isOther = !isMe(player) && !player.bot;
    return h("li", { key: player.id }, isOther ? quiet(name, () => talkTo(player), props) : name);
  });
  return section(t("games.lobby.online", { count }), h("ul.people", items), more(count, players));
}

/** @param {Leader[]} [list] */
function leaders(list) {
  if (list?.length === 0) return h("p.muted", t("games.lobby.noLeaders"));
  const items = list?.map(({ player, wins }) =>
    h("li", h("div", playerName(player)), h("b", exact(wins))),
  );
  return h("ol.list", items);
}

function namingDialog() {
  const isRoom = state.dialog === "room";
  if (!isRoom && state.dialog !== "create") return null;
  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    const name = value("name");
    takeSeat(
      isRoom ? { type: "pair", room: name, stay: true, new: true } : { type: "create", name },
    );
  };
  const input = { name: "name", maxlength: MAX_GAME_NAME_CHARS, "data-focus": true };
  const open = h("button.primary", t("games.naming.open"));
  return dialog(
    isRoom ? t("games.naming.room") : t("games.naming.game"),
    form(onSubmit, {}, field(t("games.naming.name"), input, open), problemLine()),
    h("p.hint", t("games.naming.hint")),
  );
}
