// What the browser remembers. Tickets are shared by all tabs, and each tab knows which is its own.
// A host's are kept apart, so that one browser can host a class and be a student in it.

/** @import { SavedTicket, TabMemory } from "../types.js" */

const ROLE = location.pathname.startsWith("/host") ? "host" : "player";
const TAB_KEY = `parlor.${ROLE}`;
const MAX_SAVED = 20;

/**
 * Where storage is blocked, the history entry still gets a tab through a refresh.
 * @type {TabMemory}
 */
export let tab = read("sessionStorage", TAB_KEY) ?? history.state ?? {};

/** @param {TabMemory} changes */
export function remember(changes) {
  tab = { ...tab, ...changes };
  if (!write("sessionStorage", TAB_KEY, tab)) history.replaceState(tab, "");
}

/**
 * A server with another data folder knows nothing of what this tab did.
 * @param {string} server
 * @returns {boolean} whether the tab has been with another server
 */
export function meetServer(server) {
  const changed = tab.server !== undefined && tab.server !== server;
  if (changed) tab = {};
  remember({ server });
  return changed;
}

/** @returns {SavedTicket[]} the last used first */
export function savedTickets() {
  return read("localStorage", `${TAB_KEY}.${tab.server}`) ?? [];
}

/** @param {SavedTicket[]} tickets */
function saveTickets(tickets) {
  write("localStorage", `${TAB_KEY}.${tab.server}`, tickets.slice(0, MAX_SAVED));
}

/**
 * @param {string} ticket
 * @param {string} nickname
 */
export function keepTicket(ticket, nickname) {
  const others = savedTickets().filter((saved) => saved.ticket !== ticket);
  const before = savedTickets().find((saved) => saved.ticket === ticket);
  saveTickets([{ ...before, ticket, nickname, inUse: true }, ...others]);
  remember({ ticket });
}

/** @param {Partial<SavedTicket>} changes to what is saved with this tab's ticket */
export function amendTicket(changes) {
  saveTickets(
    savedTickets().map((saved) => (saved.ticket === tab.ticket ? { ...saved, ...changes } : saved)),
  );
}

/** Lets a new tab take this tab's ticket without asking. */
export const releaseTicket = () => amendTicket({ inUse: false });

/** @param {string} name of a class, which was the last for the tickets that are returned */
export const studentsOf = (name) =>
  savedTickets().filter(({ lastClass }) => lastClass?.name?.toLowerCase() === name.toLowerCase());

/** @param {string} ticket */
export function forgetTicket(ticket) {
  saveTickets(savedTickets().filter((saved) => saved.ticket !== ticket));
  if (tab.ticket === ticket) remember({ ticket: "" });
}

/** The ticket to use unasked: this tab's, or else the last one, unless another tab plays with it. */
export function usualTicket() {
  const [last] = savedTickets();
  return tab.ticket ?? (last?.inUse && ROLE === "player" ? undefined : last?.ticket);
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function read(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {unknown} value
 */
function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
