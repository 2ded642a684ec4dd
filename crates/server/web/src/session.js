// On every connection: says who this is, and asks where they stand at this address.

import { ask, connect, offline, problemOf, reconnect, stop } from "./connection/index.js";
import { openPoll } from "./connection/poll.js";
import { forgetPlayer, receive } from "./events.js";
import { page } from "./page.js";
import { newSecret } from "./secret.js";
import { forgetTicket, meetServer, remember, savedTickets, tab } from "./storage.js";
import { notify, state, update } from "./store.js";
import { refusalText } from "./words.js";

/** @import { ClientMessage, Hello, Message, Reply, ServerMessage } from "../types.js" */

const SIGN_IN_PATIENCE_MS = 15000;
/** A host needs no name of their own, since every screen calls them the host. */
const NEW_HOST = { nickname: "Host" };

/** @type {"none" | "anonymous" | "identified"} what this connection is to the server */
let identity = "none";
/** @type {(() => void) | null} takes the place of `resume` on the next connection */
let pendingSignIn = null;

export function start() {
  if (state.route.page === "join" && !tab.ticket && !tab.isGuest) lookAhead();
  connect({ onMessage, onBreak });
}

/**
 * A WebSocket takes three round trips to its first reply. A POST on the connection that brought
 * the page takes one, and that reply is all that the form for joining needs.
 */
function lookAhead() {
  const { route } = state;
  const poll = openPoll(
    (message) => {
      if (message.type === "greeting") meetServer(message.server);
      if (message.type !== "place") return;
      poll.close();
      if (!state.place && state.route === route) update({ place: message });
    },
    () => {},
  );
  poll.send({ type: "enter", name: route.name });
  poll.send({ type: "bye" });
}

/** @param {ServerMessage} message */
function onMessage(message) {
  receive(message);
  if (message.type === "greeting") onGreeting(message);
  if (message.type !== "goodbye") return;
  if (message.reason === "replaced") giveWay();
  if (message.reason === "full") update({ connection: "full" });
}

function onBreak() {
  identity = "none";
  if (state.connection !== "full") update({ connection: "broken" });
}

/** @param {Message<"greeting">} greeting */
function onGreeting(greeting) {
  if (meetServer(greeting.server)) forgetPlayer();
  // Only once for each version, in case a proxy keeps serving the old page.
  if (greeting.page !== page.version && greeting.page !== tab.reloadedFor) {
    remember({ reloadedFor: greeting.page });
    location.reload();
  }
  identity = "anonymous";
  (pendingSignIn ?? resume)();
}

/** Another tab or device has the ticket, and keeps it until this one's user asks for it. */
function giveWay() {
  stop();
  update({ connection: "replaced", dialog: "" });
}

async function resume() {
  const hello = usualHello();
  if (!hello && state.me) forgetPlayer();
  const isOwn = hello?.ticket === tab.ticket || state.route.page !== "home";
  const welcome = hello && sayHello({ ...hello, resume: true });
  enter();
  try {
    await welcome;
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "offline") return;
    if (problem.code === "replaced" && isOwn) return giveWay();
    forgetPlayer();
    if (problem.code !== "replaced") update({ problem });
  }
}

/** @returns {Hello | null} who this is, or `null` if they have to be asked */
function usualHello() {
  const { page } = state.route;
  if (tab.ticket) return { ticket: tab.ticket };
  // A second screen must not take the place of whoever uses this browser.
  if (tab.isGuest || page === "watch") return {};
  // Whoever follows a link may have borrowed the phone.
  const [last] = page === "join" || tab.ticket === "" ? [] : savedTickets();
  return last ? { ticket: last.ticket } : null;
}

/** @param {Hello & { resume?: boolean }} hello */
async function sayHello(hello) {
  if (!tab.secret) remember({ secret: newSecret() });
  // The server may seat a guest whose `welcome` is then lost in a break.
  if (!hello.nickname && !hello.ticket) remember({ isGuest: true });
  identity = "identified";
  try {
    return await ask({ type: "hello", tab: tab.secret, ...hello });
  } catch (error) {
    const { code } = problemOf(error);
    if (code !== "offline") identity = "anonymous";
    if (code === "bad_ticket" && hello.ticket) forgetTicket(hello.ticket);
    throw error;
  }
}

/** Asks where this browser stands at its address. A class's `table` comes before the reply. */
export async function enter() {
  const { route } = state;
  const watch = route.page === "watch";
  try {
    const place = await ask({ type: "enter", name: route.name || null, game: route.game, watch });
    const now = state.route;
    if (now.page !== route.page || now.name !== route.name || now.game !== route.game) return;
    if (!place.attending && state.table?.kind === "class") state.table = null;
    update({ place, connection: "open" });
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== "offline") update({ problem, connection: "open" });
  }
}

/**
 * Becomes someone, and sends `request` without waiting to be welcomed. It takes the ticket from any
 * other tab or device.
 * @template {ClientMessage} Request
 * @param {Hello} hello a nickname, a ticket, or neither for a guest
 * @param {Request} [request] without one, the address is entered again
 * @returns {Promise<Reply<Request>>} throws the `Refusal` of either
 */
export function signIn(hello, request) {
  return new Promise((resolve, reject) => {
    const giveUp = setTimeout(() => {
      pendingSignIn = null;
      reject(offline());
    }, SIGN_IN_PATIENCE_MS);
    pendingSignIn = () => {
      pendingSignIn = null;
      clearTimeout(giveUp);
      update({ connection: "open" });
      Promise.all([sayHello(hello), request ? ask(request) : enter()]).then(
        ([, reply]) => resolve(/** @type {Reply<Request>} */ (reply)),
        (error) => {
          // A refused ticket leaves the tab with the player that it had.
          if (identity === "anonymous" && state.me) resume();
          reject(error);
        },
      );
    };
    // A connection says `hello` once.
    if (identity === "anonymous") pendingSignIn();
    else if (identity === "identified" || state.connection === "replaced") reconnect();
  });
}

/** Leaves whatever this tab's ticket has to that ticket, and asks for a name again. */
export function signOut() {
  remember({ ticket: "", isGuest: false, secret: undefined });
  forgetPlayer();
  reconnect();
  update({ connection: "connecting", place: null, dialog: "", problem: null });
}

/**
 * Sends what a button asks for. A refusal is shown as a notice.
 * @template {ClientMessage} Request
 * @param {Request} request
 * @returns {Promise<Reply<Request> | undefined>} nothing if it was refused
 */
export function command(request) {
  return ask(request).catch((error) => void notify(refusalText(problemOf(error))));
}

/**
 * A new host gets a ticket with their first request.
 * @template {ClientMessage} Request
 * @param {Request} request
 */
export const askAsHost = (request) => (state.me ? ask(request) : signIn(NEW_HOST, request));
