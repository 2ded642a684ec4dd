// The one socket to the server, which opens again by itself until it is told to stop.

/** @import { ClientMessage, Message, MessageType, Problem, ServerMessage } from "../types.js" */

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const GREETING_WAIT_MS = 10000;
const SILENT_HEARTBEATS = 3;

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

const offline = () => new Refusal({ code: "offline", message: "There is no connection just now." });

/**
 * @typedef {object} Question
 * @property {number} id
 * @property {MessageType[]} answers
 * @property {(message: any) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

/** @type {Question[]} */
let questions = [];
/** @type {WebSocket | null} */
let socket = null;
/** @type {{ onMessage(message: ServerMessage): void, onBreak(): void }} */
let listener;
let greeted = false;
let stopped = false;
let lastId = 0;
let failures = 0;
let heartbeatMs = 0;
let lastHeard = 0;
// Waits for a sign of life while there is a socket, and for the next attempt while there is none.
let timer = 0;

/** @param {typeof listener} newListener */
export function connect(newListener) {
  listener = newListener;
  // Timers stand still while a phone sleeps, so these are the moments to look at the link.
  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", wake);
  addEventListener("online", wake);
  reconnect();
}

export function reconnect() {
  stop();
  stopped = false;
  socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = retry;
  lastHeard = Date.now();
  timer = setTimeout(retry, GREETING_WAIT_MS);
}

export function stop() {
  stopped = true;
  greeted = false;
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = null;
  socket.onclose = null;
  socket.close();
  socket = null;
  for (const question of questions.splice(0)) question.reject(offline());
  listener.onBreak();
}

// The jitter keeps a whole hall from coming back in the same instant.
function retry() {
  stop();
  stopped = false;
  const wait = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
  timer = setTimeout(reconnect, wait * (0.5 + Math.random() / 2));
}

function wake() {
  if (stopped || document.hidden) return;
  const patience = greeted ? 2 * heartbeatMs : LONGEST_RETRY_MS;
  if (!socket || Date.now() - lastHeard > patience) reconnect();
}

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type === "greeting") {
    greeted = true;
    failures = 0;
    heartbeatMs = message.heartbeat_ms;
  }
  if (greeted) {
    lastHeard = Date.now();
    clearTimeout(timer);
    timer = setTimeout(retry, SILENT_HEARTBEATS * heartbeatMs);
  }
  if (message.type === "ping") {
    send({ type: "pong" });
    return;
  }

  const question = questions.find(({ id, answers }) =>
    message.type === "error" ? message.id === id : answers.includes(message.type),
  );
  questions = questions.filter((other) => other !== question);
  if (question && message.type === "error") {
    question.reject(new Refusal(message));
  } else {
    listener.onMessage(message);
    question?.resolve(message);
  }
}

/**
 * @param {ClientMessage & { id?: number }} request
 * @returns {boolean} whether there was a connection to send it on
 */
export function send(request) {
  if (greeted) socket?.send(JSON.stringify(request));
  return greeted;
}

/**
 * Gives the next message of one of the types in `answers`, or throws a `Refusal`.
 * @template {MessageType} T
 * @param {ClientMessage} request
 * @param {T[]} answers
 * @returns {Promise<Message<T>>}
 */
export function ask(request, ...answers) {
  const answer = next(...answers);
  send({ ...request, id: lastId });
  return answer;
}

/**
 * Waits as `ask` does, for a message that comes unasked.
 * @template {MessageType} T
 * @param {T[]} answers
 * @returns {Promise<Message<T>>}
 */
export function next(...answers) {
  return new Promise((resolve, reject) => {
    if (greeted) questions.push({ id: ++lastId, answers, resolve, reject });
    else reject(offline());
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
