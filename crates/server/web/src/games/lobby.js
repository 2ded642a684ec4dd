import { send } from "../connection/index.js";
import { h } from "../dom.js";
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
import { chatPanel, talkTo } from "../screens/chat.js";
import { frame } from "../screens/frame.js";
import { goTo, want } from "../session.js";
import { pathOf, repeat, state } from "../store.js";
import { count, figure } from "../words.js";
import { playTicTacToe } from "./tictactoe.js";

/** @import { Child, Leader, Listing, Screen } from "../../types.js" */

// The server announces new games, but not who comes and goes.
const REFRESH_MS = 3000;
const KINDS = { class: "Class", twothirds: "Guess 2/3", tictactoe: "Tic-tac-toe" };

function refresh() {
  if (document.hidden || state.seated || state.route.page !== "home") return;
  send({ type: "lobby" });
  if (state.me?.nickname) send({ type: "leaderboard" });
}

/**
 * The lobby's games, which are fetched at once and then for as long as the calling screen is up.
 * @param {string} screen selects that screen's main element
 */
export function listedGames(screen) {
  if (!document.querySelector(screen)) refresh();
  repeat(refresh, REFRESH_MS);
  return state.lobby?.games ?? [];
}

/** @returns {Screen} */
export function lobbyScreen() {
  const games = listedGames(".lobby");
  const classes = games.filter((game) => game.kind === "class");
  const others = games.filter((game) => game.kind !== "class");
  const body = frame(
    "column lobby",
    heading("Lobby"),
    !state.dialog && problemLine(),
    classes.length > 0 && section("Classes", h("ul.list", classes.map(listing))),
    h(
      "div.columns",
      h(
        "div.stack",
        section(
          "Tic-tac-toe",
          h(
            "div.actions",
            primary("Play tic-tac-toe", () => playTicTacToe(null)),
            button("Open a room", () => openDialog("room")),
          ),
        ),
        section(
          "Guess 2/3 of the average",
          h(
            "div.actions",
            primary("Play Guess 2/3", () => want({ request: { type: "join" } })),
            button("Create a game", () => openDialog("create")),
          ),
        ),
        section("Games", h("ul.list", others.map(listing)), more(state.lobby?.game_count, games)),
        chatPanel(true),
      ),
      h(
        "div.stack",
        online(),
        section("Most wins: Guess 2/3", leaders(state.leaderboard?.twothirds)),
        section("Most wins: tic-tac-toe", leaders(state.leaderboard?.tictactoe)),
        h("a.button.quiet", { href: "/host" }, "Teaching? Host a class"),
      ),
    ),
  );
  return { key: "lobby", title: "Lobby", body, dialog: namingDialog() };
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
const section = (title, ...content) => h("section.card", h("h2", title), content);

/**
 * @param {number | undefined} total
 * @param {unknown[]} listed
 */
function more(total = 0, listed = []) {
  return total > listed.length && h("p.hint", `and ${figure(total - listed.length)} more`);
}

/** @param {Listing} game */
function listing({ name, kind, players, open }) {
  const isClass = kind === "class";
  const watchProps = { "aria-label": `Watch ${name}` };
  const watch = isClass
    ? h("a.button.quiet", { href: pathOf("watch", name), ...watchProps }, "Watch")
    : !open && button("Watch", () => goTo("watch", name), watchProps);
  const people = count(players, isClass ? "student" : "player");
  return h(
    "li",
    { key: name },
    h("div", h("b", h("bdi", name)), h("p.hint", `${KINDS[kind]} · ${people}`)),
    watch,
    (open || isClass) && button("Join", () => goTo("join", name), { "aria-label": `Join ${name}` }),
  );
}

function online() {
  const { players = [], player_count: total = 0 } = state.lobby ?? {};
  const items = players.map((player) => {
    const isOther = player.id !== state.me?.id && !player.bot;
    const name = playerName(player);
    const props = { title: "Send a private message" };
    return h("li", { key: player.id }, isOther ? quiet(name, () => talkTo(player), props) : name);
  });
  return section(`Online: ${figure(total)}`, h("ul.people", items), more(total, players));
}

/** @param {Leader[]} list */
function leaders(list = []) {
  if (list.length === 0) return h("p.muted", "Nobody has won yet.");
  const items = list.map(({ player, wins }) => h("li", h("div", playerName(player)), h("b", wins)));
  return h("ol.list", items);
}

function namingDialog() {
  const isRoom = state.dialog === "room";
  if (!isRoom && state.dialog !== "create") return null;
  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    if (isRoom) playTicTacToe(value("name"));
    else want({ request: { type: "create", name: value("name") } });
  };
  const input = { name: "name", maxlength: 32, autofocus: true };
  return dialog(
    isRoom ? "Open a tic-tac-toe room" : "Create a Guess 2/3 game",
    form(onSubmit, {}, field("Its name", input, h("button.primary", "Open")), problemLine()),
    h("p.hint", "You get a link to give to your friends."),
  );
}
