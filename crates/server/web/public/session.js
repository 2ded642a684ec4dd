// Gets from an address to a seat, on the first connection and on every later one.

import { ask, connect, next, problemOf, Refusal, reconnect, send, stop } from "./connection.js";
import { apply, enterRoom } from "./events.js";
import { settlePick } from "./screens/pick.js";
import { noTable, notify, setAddress, state, update } from "./state.js";
import {
  forgetTicket,
  meetServer,
  releaseTicket,
  remember,
  savedTickets,
  studentsOf,
  tab,
  usualTicket,
} from "./tickets.js";

/** @import { ClientMessage, Hello, Route, ServerMessage } from "../types.js" */

const NO_SEAT = { seat: undefined, pick: undefined, debrief: undefined };

/**
 * What the person has asked for. It is kept until it is answered, so a break does not lose it.
 * @type {{ hello?: Hello, answer?: string, request?: ClientMessage }}
 */
let wish = {};
let entering = false;
// `state.me` outlasts a break, so that the screen stays as it was. This does not.
let identified = false;

export function start() {
  addEventListener("pagehide", () => identified && releaseTicket());
  connect({ onMessage, onBreak });
}

/** @param {ServerMessage} message */
function onMessage(message) {
  // A `table` or a `progress` follows, so a thousand arrivals need not be a thousand drawings.
  if (message.type === "joined") return;
  apply(message);
  settlePick(message);
  if (message.type === "greeting") {
    if (meetServer(message.server)) startAfresh();
    state.link = "open";
    enter();
  } else if (message.type === "goodbye" && message.reason === "replaced") {
    stop();
    state.link = "replaced";
  } else if (message.type === "goodbye" && message.reason === "full") {
    state.link = "full";
  }
  update();
}

/** Another player, or another server, has none of what was on the screen. */
function startAfresh() {
  update({ ...noTable(), chat: [] });
}

function onBreak() {
  const { pair } = state;
  if (pair?.symbol) pair.closed ??= "link_lost";
  update({ link: state.link === "full" ? "full" : "broken", seated: false });
  identified = false;
}

/** @param {typeof wish} newWish */
export function want(newWish) {
  wish = newWish;
  update({ problem: null, busy: true });
  // A connection says `hello` once.
  if (wish.hello && identified) reconnect();
  else enter();
}

/**
 * A nickname that this browser has a ticket for means that player again.
 * @param {string} typed a nickname or a ticket
 * @returns {Hello}
 */
export function helloFor(typed) {
  const text = typed.trim();
  if (/^\d+-.*-/.test(text)) return { ticket: text };
  const saved = savedTickets().find(
    ({ nickname }) => nickname.toLowerCase() === text.toLowerCase(),
  );
  return saved ? { ticket: saved.ticket } : { nickname: text };
}

export async function enter() {
  if (entering || state.link !== "open") return;
  entering = true;
  const attempt = wish;
  try {
    await lookUp();
    if (!identified) await identify();
    if (identified && !state.seated) await takeSeat();
    // The table of a player who is seated already is still on its way.
    if (state.seated && !state.table && !state.pair) await next("table", "game_over");
    await reopenDebrief();
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "offline") return;
    update({ ...noTable(), dialog: state.dialog, problem });
    // A ticket that was pasted and refused leaves the tab with the one that it had.
    if (!identified && attempt.hello && tab.ticket) wish = {};
  } finally {
    entering = false;
  }
  if (wish !== attempt) return enter();
  wish = {};
  update({ arrived: true, busy: false });
}

async function reopenDebrief() {
  const game = tab.debrief?.game;
  if (!identified || game === undefined || state.debrief) return;
  // The tab may have been taken to another link since, or its link may lead to a new class.
  if (state.route.page !== "host" && (state.missed?.game !== game || state.about)) return;
  state.debrief = await unlessGone(ask({ type: "debrief", game }, "debrief"));
}

async function lookUp() {
  const { name } = state.route;
  if (name) state.about = await unlessGone(ask({ type: "about", name }, "about"));
}

/**
 * @template T
 * @param {Promise<T>} answer
 */
async function unlessGone(answer) {
  try {
    return await answer;
  } catch (error) {
    if (["no_such_game", "bad_name"].includes(problemOf(error).code)) return null;
    throw error;
  }
}

async function identify() {
  const hello = wish.hello ?? usualHello();
  if (!hello) return update({ me: null });
  if (state.me) releaseTicket();
  const before = tab.ticket;
  try {
    const { ticket } = await ask({ type: "hello", ...hello }, "welcome");
    if (before && ticket && ticket !== before) {
      remember(NO_SEAT);
      startAfresh();
    }
  } catch (error) {
    const { code } = problemOf(error);
    if (code === "bad_ticket" && hello.ticket) forgetTicket(hello.ticket);
    if (code !== "offline" && !tab.ticket) state.me = null;
    throw error;
  }
  identified = true;
  if (wish.hello) state.dialog = "";
  wish.hello = undefined;
}

/** @returns {Hello | null} `null` if the person has to be asked */
function usualHello() {
  // A second screen must not take the seat of whoever uses this browser. A friend stays who they are.
  const isFriend = tab.ticket && state.about?.kind !== "class";
  if (state.route.page === "watch" && !isFriend) return {};
  const ticket = usualTicket();
  if (ticket) return { ticket };
  if (wish.request?.type === "host") return { nickname: "Host" };
  const kind = state.about?.kind ?? knownSeat()?.kind;
  return wish.request?.type === "pair" || kind === "tictactoe" ? {} : null;
}

/** Where this tab last sat, if its address leads there, or else the ended class that it names. */
function knownSeat() {
  const { page, name } = state.route;
  if (page === "host" || (tab.seat?.name ?? "") === name) return tab.seat;
  if (state.about) return undefined;
  return studentsOf(name).find(({ ticket }) => ticket === tab.ticket)?.lastClass;
}

/** @param {ClientMessage} request */
async function sit(request) {
  const answer = await ask(request, "table", "waiting", "match");
  // `match` does not name the room in which someone was already waiting.
  if (answer.type === "match" && request.type === "pair" && request.room) enterRoom(request.room);
  return answer;
}

async function takeSeat() {
  const { page, name } = state.route;
  const seat = knownSeat();
  if (wish.request) return sit(wish.request);
  if (state.over || state.pair?.closed) return;

  if (page === "watch") {
    if (state.about) return sit({ type: "watch", name });
  } else if (seat?.kind === "class" && seat.game !== null) {
    const { game } = seat;
    if (state.missed?.game === game) return;
    const { answer } = wish;
    if (page === "join" && (await unlessGone(sit({ type: "join", name, game, answer })))) return;
    const missed = await unlessGone(ask({ type: "debrief", game }, "debrief"));
    return update(page === "host" ? { table: null, debrief: missed } : { table: null, missed });
  } else if (seat?.kind === "twothirds" && seat.game !== null) {
    const message =
      state.about?.open === false
        ? "You were away for too long, and lost your seat in that game."
        : "That game ended while you were away.";
    remember(NO_SEAT);
    setAddress("home");
    throw new Refusal({ code: "not_in_game", message });
  } else if (page === "join" && state.about) {
    return sit({ type: "join", name, answer: wish.answer });
  } else if (seat?.kind === "tictactoe") {
    return sit({ type: "pair", room: seat.name, stay: true });
  } else if (page === "join" && seat?.game === null) {
    // A table that has not started vanishes with its last player, even for a refresh.
    return sit({ type: "create", name });
  }
  update({ table: null, pair: null });
}

/**
 * Gives up any seat, and goes where an address would lead.
 * @param {Route["page"]} page
 * @param {typeof wish} newWish
 */
export async function goTo(page, name = "", newWish = {}) {
  try {
    if (state.seated) await ask({ type: "leave" }, "lobby");
  } catch (error) {
    const { code, message } = problemOf(error);
    if (code === "offline") return notify(message);
  }
  remember(NO_SEAT);
  setAddress(page, name);
  update({ ...noTable(), seated: false, arrived: false });
  // A guest's connection cannot be given a name later.
  if (identified && !state.me?.nickname) reconnect();
  want(newWish);
}

/** Leaves this tab's seat, if any, to its ticket, and asks for a name again. */
export function beSomeoneElse() {
  if (state.link !== "replaced") releaseTicket();
  remember({ ticket: "", ...NO_SEAT });
  startAfresh();
  update({ me: null });
  comeBack();
}

export function comeBack() {
  reconnect();
  update({ link: "connecting", arrived: false });
}

/**
 * Sends what a button asks for. A refusal comes back as a notice.
 * @param {ClientMessage} request
 */
export function command(request) {
  if (!identified || !send(request)) notify("There is no connection just now.");
}
