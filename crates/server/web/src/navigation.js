// Moves between addresses without loading the page again.

import { routeOf } from "./routes.js";
import { enter } from "./session.js";
import { state, update } from "./store.js";

/**
 * Goes to a path, or with `?…` to another view of this one. It gives up no seat and no class.
 * @param {string} address
 * @param {{ replace?: boolean }} [options] `replace` adds no step for the Back button
 */
export function go(address, { replace } = {}) {
  history[replace ? "replaceState" : "pushState"](history.state, "", address);
  followAddress();
}

export function followAddress() {
  const before = state.route;
  const route = routeOf(location);
  update({ route, dialog: "", problem: null });
  if (route.page === before.page && route.name === before.name && route.game === before.game) {
    return;
  }
  if (state.table?.kind === "class" && state.table.game !== route.game) {
    update({ table: null, chat: [] });
  }
  update({ place: null, removed: null, late: null });
  enter();
}
