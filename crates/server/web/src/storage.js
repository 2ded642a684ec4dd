// What the browser remembers. Tickets are shared by all tabs, and each tab knows which is its own.
// A host's are kept apart, so that one browser can host a class and be a student in it.

/** @import { SavedTicket, TabMemory } from "../types.js" */

const TAB_KEY = location.pathname.startsWith("/host") ? "parlor.host" : "parlor.player";
const MAX_TICKETS = 20;

/**
 * Where storage is blocked, the history entry still gets a tab through a reload.
 * @type {TabMemory}
 */
export const tab = read("sessionStorage", TAB_KEY) ?? history.state ?? {};

/** @param {TabMemory} changes */
export function remember(changes) {
  Object.assign(tab, changes);
  if (!write("sessionStorage", TAB_KEY, tab)) history.replaceState(tab, "");
}

/**
 * A server with another data folder knows nothing of what this tab did.
 * @param {string} server
 * @returns {boolean} whether the tab has been with another server
 */
export function meetServer(server) {
  const isAnother = tab.server !== undefined && tab.server !== server;
  if (isAnother) for (const key of Object.keys(tab)) Reflect.deleteProperty(tab, key);
  remember({ server });
  return isAnother;
}

/** @returns {SavedTicket[]} the last used first */
export function savedTickets() {
  return read("localStorage", `${TAB_KEY}.${tab.server}`) ?? [];
}

/**
 * @param {string} ticket
 * @param {string} nickname
 */
export function keepTicket(ticket, nickname) {
  saveTickets([{ ticket, nickname }, ...ticketsOtherThan(ticket)]);
  remember({ ticket, isGuest: false });
}

/** @param {string} ticket */
export function forgetTicket(ticket) {
  saveTickets(ticketsOtherThan(ticket));
  if (tab.ticket === ticket) remember({ ticket: "" });
}

/** @param {string} ticket */
const ticketsOtherThan = (ticket) => savedTickets().filter((saved) => saved.ticket !== ticket);

/** @param {SavedTicket[]} tickets */
function saveTickets(tickets) {
  write("localStorage", `${TAB_KEY}.${tab.server}`, tickets.slice(0, MAX_TICKETS));
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function read(storage, key) {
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
export function write(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
