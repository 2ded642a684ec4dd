// The link that leads others to this table, as text and as a QR code.

import { h } from "../dom.js";
import { useReply } from "../replies.js";
import { tab } from "../storage.js";
import { state } from "../store.js";
import { t } from "../words.js";

/** @import { JoinLink } from "../../types.js" */

// Light modules around the code, without which a reader cannot find it on a dark page.
const QUIET_ZONE = 3;
// A laptop that changes its Wi-Fi has a new address, and a page on `localhost` sees no break.
const REFRESH_MS = 5000;
const EASY_PATH = /^\/join\/[\w-]{1,16}$/;

/** The links to this table or class, best first. */
export function useLinks() {
  const options = { version: state.table?.name ?? state.route.name, everyMs: REFRESH_MS };
  return useReply({ type: "links" }, options).reply?.links ?? [];
}

/**
 * The link at the address that was chosen, or else the best.
 * @param {JoinLink[]} links
 */
export function chosenLink(links) {
  return links.find(({ url }) => new URL(url).origin === tab.linkOrigin) ?? links[0];
}

export const useJoinLink = () => chosenLink(useLinks());

/**
 * As someone would type it, and breaking only before its path.
 * @param {JoinLink} link
 */
export function address({ url }) {
  const { protocol, host, pathname, hash } = new URL(url);
  const site = protocol === "http:" ? host : `${protocol}//${host}`;
  // An escaped space stays escaped, since a plain one would end the address when it is passed on.
  const path = decodeURI(pathname).replace(/ /g, "%20") + hash;
  return h(
    "p.address",
    { dir: "ltr", style: `--letters: ${Math.max(site.length, path.length)}` },
    h("span", site),
    path !== "/" && h("span", path),
  );
}

/**
 * For a hall to type. A path that would be hard is left out, where the start page offers the class.
 * @param {JoinLink} link
 */
export function shortAddress(link) {
  const { origin, pathname } = new URL(link.url);
  const isListed = !state.place?.public;
  return address(isListed && !EASY_PATH.test(pathname) ? { ...link, url: origin } : link);
}

/** @param {JoinLink} link */
export function qrCode({ qr, url }) {
  const side = qr.length + 2 * QUIET_ZONE;
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(
      ({ index, 0: run }) =>
        `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${run.length}v1h-${run.length}z`,
    ),
  );
  const props = {
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": t("links.qr", { url }),
  };
  return h(
    "svg.qr",
    props,
    h("rect", { width: side, height: side, rx: 1.5, fill: "#fff" }),
    h("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
