// The one connection to the server, which opens again by itself until it is told to stop.

import { read, write } from "../storage.js";
import { openPoll } from "./poll.js";
import { openWebSocket } from "./websocket.js";

/** @import { ClientMessage, Problem, Reply, ServerMessage, Transport } from "../../types.js" */

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
// How long a WebSocket may take over its greeting, and then over its first reply.
const WEBSOCKET_PATIENCE_MS = 2000;
const POLL_PATIENCE_MS = 5000;
const PROBE_PATIENCE_MS = 3000;
const QUIET_HEARTBEATS = 2;
/** Someone waits for these, and they never take the server long. */
const URGENT = ["hello", "join", "guess", "move"];
// Browsers and networks get mended, so a WebSocket is tried again after a week.
const POLL_KEY = "parlor.pollUntil";
const POLL_FOR_MS = 7 * 24 * 3600 * 1000;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.cause);
    this.problem = problem;
  }
}

export const offline = () => new Refusal({ code: "offline", cause: "offline" });

/** @type {Map<unknown, { resolve(reply: any): void, reject(refusal: Refusal): void }>} by `id` */
const waiting = new Map();
/** @type {{ onMessage(message: ServerMessage): void, onBreak(): void }} */
let listener;
/** @type {Transport | null} */
let transport = null;
/** @type {"stopped" | "retrying" | "opening" | "greeted" | "working"} */
let phase = "stopped";
let isPolling = read("localStorage", POLL_KEY) > Date.now();
let hasWebSocketWorked = false;
let heartbeatMs = 0;
let failures = 0;
let lastId = 0;
let timer = 0;

/** @param {typeof listener} newListener */
export function connect(newListener) {
  listener = newListener;
  // Timers stand still while a phone sleeps, so these are the moments to look at the connection.
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  reconnect();
}

export function reconnect() {
  stop();
  phase = "opening";
  transport = (isPolling ? openPoll : openWebSocket)(receive, onEnd);
  expectReply();
}

export function stop() {
  phase = "stopped";
  clearTimeout(timer);
  if (!transport) return;
  transport.close();
  transport = null;
  for (const { reject } of waiting.values()) reject(offline());
  waiting.clear();
  listener.onBreak();
}

/**
 * There is one timer, and the phase says what it waits for.
 * @param {number} ms
 * @param {() => void} action
 */
function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function expectReply() {
  after(isPolling ? POLL_PATIENCE_MS : WEBSOCKET_PATIENCE_MS, changeTransport);
}

/** A WebSocket that is refused may have met a proxy, unless one has got through before. */
function onEnd() {
  if (phase !== "working" && !hasWebSocketWorked) return changeTransport();
  if (hasWebSocketWorked) isPolling = false;
  retry();
}

/** Only the change back waits, so that a server which is down is not asked without pause. */
function changeTransport() {
  isPolling = !isPolling;
  if (isPolling) reconnect();
  else retry();
}

function retry() {
  stop();
  phase = "retrying";
  const wait = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
  // The jitter keeps a whole hall from coming back in the same instant.
  after(wait * (0.5 + Math.random() / 2), reconnect);
}

function wake() {
  if (document.hidden) return;
  if (phase === "retrying") reconnect();
  if (phase === "working") probe();
}

/** Silence may only mean that the phone slept. Any reply shows that the connection is good. */
function probe() {
  ask({ type: "about", name: "" }).catch(problemOf);
  after(PROBE_PATIENCE_MS, changeTransport);
}

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type === "greeting") {
    phase = "greeted";
    heartbeatMs = message.heartbeat_ms;
    expectReply();
  } else if (phase === "working" || message.id) {
    if (phase !== "working") noteThatItWorks();
    after(QUIET_HEARTBEATS * heartbeatMs, probe);
  }
  if (message.type === "ping") return transport?.send({ type: "pong" });

  const asker = waiting.get(message.id);
  waiting.delete(message.id);
  if (asker && message.type === "error") return asker.reject(new Refusal(message));
  listener.onMessage(message);
  asker?.resolve(message);
}

function noteThatItWorks() {
  phase = "working";
  failures = 0;
  if (!isPolling) hasWebSocketWorked = true;
  const remembered = read("localStorage", POLL_KEY);
  const pollUntil = remembered > Date.now() ? remembered : Date.now() + POLL_FOR_MS;
  write("localStorage", POLL_KEY, hasWebSocketWorked ? 0 : pollUntil);
}

/**
 * Gives the reply that repeats the request's `id`, once the store has it, or throws a `Refusal`.
 * @template {ClientMessage} Request
 * @param {Request} request
 * @returns {Promise<Reply<Request>>}
 */
export function ask(request) {
  return new Promise((resolve, reject) => {
    if (phase !== "greeted" && phase !== "working") return reject(offline());
    waiting.set(++lastId, { resolve, reject });
    transport?.send({ ...request, id: lastId });
    if (phase === "working" && URGENT.includes(request.type)) after(WEBSOCKET_PATIENCE_MS, probe);
  });
}

/**
 * The problem in a `Refusal`. Anything else is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}
