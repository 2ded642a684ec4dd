// The start page.

import { h } from "../dom.js";
import { go } from "../navigation.js";
import { button, heading, primary, problemLine } from "../parts.js";
import { useReply } from "../replies.js";
import { pathOf } from "../routes.js";
import { frame } from "../screens/frame.js";
import { signIn } from "../session.js";
import { state } from "../store.js";
import { dateText, rich, t } from "../words.js";
import { LOBBY } from "./address.js";
import { hostLink, more, section } from "./lobby.js";
import { nameForm, submit, takeSeat, typedHello } from "./sign-in.js";

/** @import { ClassSummary, Hello, LobbyView, Place, Screen } from "../../types.js" */

/**
 * @param {LobbyView} lobby
 * @param {Place} place
 * @returns {Screen}
 */
export function homeScreen(lobby, place) {
  const own = useOwnClasses();
  const running = own.classes.filter(isRunning).map(({ name }) => name);
  const joins = lobby.games
    .filter(({ kind, name }) => kind === "class" && !running.includes(name))
    .map(({ name }) => {
      const join = () => goAs(typedHello(), pathOf("join", name));
      return primary(rich("games.home.joinClass", { name }), join, { key: name });
    });
  const hasClass = joins.length + running.length > 0;
  const ownList =
    own.total > 0 &&
    section(
      t("games.home.ownClasses"),
      h("ul.list", own.classes.map(ownClass)),
      more(own.total, own.classes),
    );
  const noClass = place.public ? t("games.home.byLink") : t("games.home.noClass");
  const body = frame(
    "column middle home",
    heading(lobby.only_classes ? t("games.home.classesTitle") : t("games.home.title")),
    joins.length > 0 && h("div.stack", joins),
    lobby.only_classes && !hasClass && h("p.muted", noClass),
    running.length > 0 && ownList,
    !lobby.only_classes && games(hasClass),
    running.length === 0 && ownList,
    hostLink(),
  );
  return { key: "home", title: "Parlor", body };
}

/** @param {boolean} hasClass whose button is then the one that stands out */
function games(hasClass) {
  const play = () => takeSeat({ type: "pair", stay: true }, typedHello());
  const entrance = state.me?.nickname
    ? [button(t("games.home.toLobby"), () => go(LOBBY)), problemLine()]
    : nameForm(t("games.home.enter"), (hello) => goAs(hello, LOBBY));
  return [
    (hasClass ? button : primary)(t("games.tictactoe.play"), play, { key: "play" }),
    h("section.card", { key: "lobby" }, h("h2", t("games.home.lobby")), entrance),
  ];
}

/**
 * @param {Hello | undefined} hello
 * @param {string} address
 */
async function goAs(hello, address) {
  const isKnown = !hello || (await submit(() => signIn(hello)));
  // A ticket may bring a seat with it, and the lobby can wait.
  if (isKnown && !(state.seated && address === LOBBY)) go(address);
}

function useOwnClasses() {
  const { me } = state;
  const asked = me?.nickname ? useReply({ type: "classes", joined: true }, { version: me.id }) : {};
  return asked.reply ?? { classes: [], total: 0 };
}

/** @param {ClassSummary} summary */
const isRunning = ({ outcome }) => outcome === "running";

/** @param {ClassSummary} summary */
function ownClass(summary) {
  const { game, name, started_ms } = summary;
  const date = dateText(started_ms);
  const isOpen = isRunning(summary);
  const open = () => go(pathOf("class", game));
  return h(
    "li",
    { key: game },
    h("div", h("b", h("bdi", name)), h("p.hint", date)),
    isOpen
      ? primary(t("games.home.open"), open, { "aria-label": t("games.home.openOf", { name }) })
      : button(t("games.home.results"), open, {
          "aria-label": t("games.home.resultsOf", { name, date }),
        }),
  );
}
