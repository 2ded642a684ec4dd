// Which screen stands for the state.

import { h } from "../dom.js";
import { usePart } from "../lazy.js";
import { button, dialog, primary, waitingDots } from "../parts.js";
import { signIn, signOut } from "../session.js";
import { savedTickets, tab } from "../storage.js";
import { state } from "../store.js";
import { refusalText, t } from "../words.js";
import { claimScreen } from "./claim.js";
import { homeLink, loadingScreen, messageScreen } from "./frame.js";
import { joinScreen } from "./join.js";
import { hasSuccessor, studentScreen } from "./student.js";

/** @import { Screen } from "../../types.js" */

/** @returns {Screen} */
export function chooseScreen() {
  const { route, place, table } = state;
  if (route.page === "unknown") {
    return messageScreen(t("common.noPage"), t("common.checkAddress"), homeLink());
  }
  if (state.connection === "replaced") return replacedScreen();
  if (route.page === "host") return tab.key ? claimScreen(tab.key) : screenOf("wall");
  if (table?.kind === "class") {
    if (table.role !== "player") return screenOf("wall");
    if ("new" in route.query && place && hasSuccessor(table)) return joinScreen(place);
    return "debrief" in route.query ? screenOf("debrief") : studentScreen(table);
  }
  const isGame = place?.about && place.about.kind !== "class";
  if (state.seated || tab.seat || isGame || route.page === "home") return screenOf("games");
  if (state.problem && !place) return messageScreen(refusalText(state.problem), "", homeLink());
  return place ? joinScreen(place) : loadingScreen();
}

/** @param {Screen} screen */
export function chooseDialog(screen) {
  if (state.dialog !== "account") return screen.dialog;
  const { module, failed } = usePart("account");
  if (failed) return dialog(t("common.notLoaded"), h("p", t("common.checkWifi")), reloadButton());
  return module?.accountDialog() ?? dialog(t("common.connecting"), waitingDots());
}

/** @param {"games" | "wall" | "debrief"} part */
function screenOf(part) {
  const { module, failed } = usePart(part);
  if (failed) return messageScreen(t("common.notLoaded"), t("common.checkWifi"), reloadButton());
  return module?.screen() ?? loadingScreen();
}

// A browser does not fetch a failed module again until the page is reloaded.
const reloadButton = () => primary(t("common.tryAgain"), () => location.reload());

function replacedScreen() {
  const ticket = tab.ticket || savedTickets()[0]?.ticket;
  return messageScreen(
    t("common.replaced"),
    t("common.replacedWhy"),
    primary(t("common.continueHere"), () => signIn({ ticket }).catch(signOut)),
    state.route.page !== "host" && button(t("common.someoneElse"), signOut),
  );
}
