// The page's addresses.

/** @import { Route } from "../types.js" */

/**
 * @param {URL | Location} address
 * @returns {Route}
 */
export function routeOf({ pathname, search }) {
  const [, page, ...rest] = pathname.split("/");
  const query = Object.fromEntries(new URLSearchParams(search));
  const blank = { name: "", game: null, query };
  try {
    const name = decodeURIComponent(rest.filter(Boolean).join("/"));
    if (!page) return { ...blank, page: "home" };
    if (page === "host" && !name) return { ...blank, page };
    if ((page === "join" || page === "watch") && name) return { ...blank, page, name };
    if ((page === "host" || page === "class") && /^\d{1,15}$/.test(name)) {
      return { ...blank, page, game: Number(name) };
    }
  } catch {
    // A broken escape is one more unknown address.
  }
  return { ...blank, page: "unknown" };
}

/**
 * @param {"join" | "watch" | "host" | "class"} page
 * @param {string | number} nameOrGame
 */
export const pathOf = (page, nameOrGame) => `/${page}/${encodeURIComponent(nameOrGame)}`;
