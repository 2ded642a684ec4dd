// The screens between a link and a seat.

import { h } from "../dom.js";
import { button, field, form, heading, primary, problemLine, waitingDots } from "../parts.js";
import { beSomeoneElse, comeBack, enter, goTo, helloFor, want } from "../session.js";
import { repeat, setAddress, state } from "../store.js";
import { savedTickets, studentsOf } from "../storage.js";
import { frame, messageScreen } from "./frame.js";

/** @import { SavedTicket, Screen } from "../../types.js" */

const LOOK_AGAIN_MS = 3000;

const homeLink = () => h("a.button", { href: "/" }, "Go to the start page");

/** @returns {Screen} */
export function loadingScreen() {
  const body = frame("column middle", h("h1.unseen", "Connecting"), waitingDots());
  return { key: "loading", title: "Parlor", body };
}

export function unknownAddressScreen() {
  return messageScreen("There is no such page", "Check the address for a slip.", homeLink());
}

export function replacedScreen() {
  return messageScreen(
    "You are in another window",
    "Your ticket is now in use in another tab or on another device.",
    primary("Continue here", comeBack),
    state.route.page !== "host" && button("Play as someone else", beSomeoneElse),
  );
}

export function elsewhereScreen() {
  const { route, table } = state;
  const here = h("bdi", table?.name);
  const there = h("bdi", state.about?.name);
  return messageScreen(
    "You are still in another game",
    ["You have a seat in ", here, ", and can be in one game at a time."],
    primary(["Leave it and join ", there], () => goTo("join", route.name)),
    button(["Stay in ", here], () => setAddress("join", table?.name)),
  );
}

/** @returns {Screen} */
export function joinScreen() {
  const { about, problem, route } = state;
  const name = h("bdi", route.name);
  if (problem?.code === "removed") {
    return messageScreen("You are out of this class", problem.message, homeLink());
  }
  if (!about || problem?.code === "not_started") {
    keepLooking();
    const text = about
      ? [name, " has not started. You will see it as soon as it does."]
      : ["Nothing is open under the name ", name, ". Check the link, or wait here until it opens."];
    const [student] = route.page === "join" && !about && !state.me ? studentsOf(route.name) : [];
    if (student) return endedScreen(student);
    return messageScreen(about ? "Not started yet" : "No such game or class", text, homeLink());
  }
  const needsName = about.kind !== "tictactoe" && !state.me?.nickname;
  if (route.page === "join" && (needsName || problem?.question)) {
    const what = about.kind === "class" ? "Join the class" : "Join the game";
    const title = h("div.card.banner", h("p.eyebrow", what), heading(h("bdi", about.name)));
    const isShut = about.kind === "class" && !about.open;
    if (isShut) keepLooking();
    const body = frame(
      "column middle",
      title,
      isShut && h("p.warning", "The class takes no newcomers just now."),
      nameForm("Join", problem?.question ?? about.ask),
    );
    return { key: "join", title: about.name, body };
  }
  if (!problem) return loadingScreen();
  // A host may unlock the class at any moment.
  if (about.kind === "class") keepLooking();
  const canWatch = about.kind !== "class" && route.page === "join";
  return messageScreen(
    "You cannot join just now",
    problem.message,
    canWatch && primary("Watch", () => goTo("watch", route.name)),
    button("Try again", () => want({})),
    homeLink(),
  );
}

/** @param {SavedTicket} student whose ticket another tab may be using, so it is not taken unasked */
function endedScreen({ ticket, nickname }) {
  return messageScreen(
    "The class is over",
    "Wait here if it is to open again.",
    primary(["See the results of ", h("bdi", nickname)], () => want({ hello: { ticket } })),
    homeLink(),
  );
}

/** Has the address looked up again for as long as the calling screen is up. */
export const keepLooking = () => repeat(lookAgain, LOOK_AGAIN_MS);

function lookAgain() {
  if (!state.seated && state.route.name) enter();
}

/**
 * Asks for whichever of a nickname and an answer to the host's question is still missing.
 * @param {string} action
 * @param {string | null} [question]
 */
export function nameForm(action, question) {
  const needsName = !state.me?.nickname;
  const suggestion = state.problem?.suggestion;
  const [last] = savedTickets();
  const submit = h("button.primary", { "aria-busy": String(state.busy) }, action);
  const isFirst = !last && state.route.page === "join";
  const nameProps = { name: "nickname", autocapitalize: "words", "data-focus": isFirst };

  /** @param {{ currentTarget: HTMLButtonElement }} event */
  const takeSuggestion = ({ currentTarget }) => {
    const input = currentTarget.form?.elements.namedItem("nickname");
    if (input instanceof HTMLInputElement) input.value = suggestion ?? "";
  };
  /** @param {(name: string) => string} value */
  const onSubmit = (value) => {
    if (state.busy) return;
    const hello = needsName ? helloFor(value("nickname")) : undefined;
    want({ hello, answer: value("answer") || undefined });
  };
  const resume = () => want({ hello: { ticket: last?.ticket } });

  return form(
    onSubmit,
    { class: "stack", key: "name" },
    needsName && last && primary(["Continue as ", h("bdi", last.nickname)], resume),
    needsName &&
      field(last ? "Or another nickname" : "Your nickname", nameProps, !question && submit),
    question && field(h("bdi", question), { name: "answer" }, submit),
    // The field says as much.
    state.problem?.code !== "answer_required" && problemLine(),
    suggestion && h("button", { onclick: takeSuggestion }, "Use ", h("bdi", suggestion)),
    needsName && h("p.hint", "A nickname is letters and digits. Or paste your ticket."),
    question && h("p.hint", "Your answer goes to the host’s records, and onto no other screen."),
  );
}
