// The screens between a class's link and a place in it.

import { ask, problemOf } from "../connection/index.js";
import { h } from "../dom.js";
import { useEffect, useInterval } from "../effects.js";
import { go } from "../navigation.js";
import { nicknameFor } from "../nickname.js";
import { field, form, heading, primary, problemLine, typedIn } from "../parts.js";
import { command, enter, signIn } from "../session.js";
import { state, update } from "../store.js";
import { rich, t } from "../words.js";
import { frame, homeLink, messageScreen } from "./frame.js";
import { continueButton, helloFor, nameField } from "./name.js";

/** @import { Message, Screen } from "../../types.js" */
/** @typedef {Message<"place">} Place */
/** @typedef {NonNullable<Place["about"]>} About */

const LOOK_AGAIN_MS = 3000;
const RETRY_MS = 5000;
/** Refusals that pass without the student doing anything. */
const PASSING = ["offline", "game_locked", "rate_limited", "unavailable"];

let isBusy = false;
let lastAttempt = () => {};

/**
 * @param {Place} place
 * @returns {Screen}
 */
export function joinScreen(place) {
  const { about } = place;
  const why = state.removed ?? place.standing;
  // A host may open or unlock the class, or undo a removal, at any moment.
  if (!about?.open || why === "removed") useInterval("look again", LOOK_AGAIN_MS, enter);

  if (why === "removed" || why === "replaced" || why === "erased" || why === "deleted") {
    const takeBack = about && why === "replaced" && (() => command(joinRequest(about)));
    const action = takeBack && primary(t("join.takeBack"), takeBack);
    return messageScreen(t("join.out"), t(`join.why.${why}`), action, homeLink());
  }
  if (about) return formScreen(about, place.answer);
  const { name, page } = state.route;
  if (!name) return messageScreen(t("join.notYours"), "", homeLink());
  // The class may have ended, and then a student's ticket leads to their results.
  const resume = page === "join" && continueButton((ticket) => attempt(() => signIn({ ticket })));
  const text = rich("join.nothingOpenWhy", { name });
  return messageScreen(t("join.nothingOpen"), text, resume, homeLink());
}

/**
 * @param {About} about
 * @param {string | null | undefined} lastAnswer to the same question, from this tab's player
 * @returns {Screen}
 */
function formScreen(about, lastAnswer) {
  const nickname = state.me?.nickname;
  const question = about.ask;
  const willRetry = PASSING.includes(state.problem?.code ?? "");
  if (willRetry) useInterval("join again", RETRY_MS, () => lastAttempt());
  if (state.problem?.code === "offline" && state.connection === "open") {
    useEffect("join after the break", () => lastAttempt());
  }

  const resume = continueButton((ticket) => attempt(() => continueAs(ticket, about)));
  const submit = h("button.primary", { "aria-busy": String(isBusy) }, t("join.join"));
  const label = resume ? t("join.otherName") : t("join.name");
  const isSamePlayer = nicknameFor(typedIn("nickname") ?? nickname ?? "") === nickname;
  const answer = { name: "answer", value: isSamePlayer ? lastAnswer : null };
  const body = frame(
    "column middle",
    h("div.card.banner", h("p.eyebrow", t("join.title")), heading(h("bdi", about.name))),
    !about.open && !state.problem && h("p.warning", t("join.shut")),
    form(
      (value) => attempt(() => join(about, value("nickname"), value("answer"))),
      { class: "stack", key: "join" },
      resume,
      nameField(
        { label, value: nickname, "data-focus": !resume && !nickname },
        !question && submit,
      ),
      question && field(h("bdi", question), answer, submit),
      problemLine(),
      willRetry && h("p.hint", t("join.retrying")),
      question && h("p.hint", t("join.answerIsPrivate")),
    ),
  );
  return { key: "join", title: about.name, body };
}

/** @param {() => Promise<unknown>} action */
async function attempt(action) {
  if (isBusy) return;
  isBusy = true;
  lastAttempt = () => attempt(action);
  update();
  try {
    await action();
    update({ problem: null });
  } catch (error) {
    update({ problem: problemOf(error) });
    // Another class may have the name by now, or this ticket may be out of it.
    enter();
  }
  isBusy = false;
}

/**
 * @param {About} about
 * @param {string} [answer]
 */
function joinRequest({ name, game }, answer) {
  return /** @type {const} */ ({ type: "join", name, game, answer: answer || null });
}

/**
 * @param {About} about
 * @param {string} name as it was typed
 * @param {string} answer
 */
async function join(about, name, answer) {
  const request = joinRequest(about, answer);
  await (nicknameFor(name) === state.me?.nickname ? ask(request) : signIn(helloFor(name), request));
  go(location.pathname, { replace: true });
}

/**
 * Shows what the ticket has under this name, if anything. Otherwise it joins, unless there is an
 * answer to give or to confirm.
 * @param {string} ticket
 * @param {About} about
 */
async function continueAs(ticket, about) {
  const answer = typedIn("answer");
  if (answer) return signIn({ ticket }, joinRequest(about, answer));
  await signIn({ ticket });
  if (!state.table && !state.place?.standing && !about.ask) await ask(joinRequest(about));
}
