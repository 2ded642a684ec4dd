// What both games show around their play.

import { h } from "../dom.js";
import { useInterval } from "../effects.js";
import { copyButton } from "../screens/copy.js";
import { address, qrCode, useJoinLink } from "../screens/links.js";
import { state, update } from "../store.js";
import { t } from "../words.js";
import { play } from "./seat.js";

/** @import { Player } from "../../types.js" */

const TICK_MS = 250;
const HURRY_SECONDS = 5;

/**
 * Takes the same room when there is no deadline.
 * @param {"games.seconds" | "games.twothirds.startsIn"} sentence
 */
export function clock(sentence = "games.seconds") {
  const { deadline } = state;
  if (!deadline) return h("div.clock");
  const msLeft = Math.max(deadline.at - Date.now(), 0);
  if (msLeft > 0) useInterval("clock", TICK_MS, () => update());
  const seconds = Math.ceil(msLeft / 1000);
  const style = `transform: scaleX(${msLeft / (deadline.length || 1)})`;
  return h(
    "div.clock",
    { role: "timer", class: seconds <= HURRY_SECONDS && "hurry" },
    h("div", h("i", { key: deadline.at, style })),
    h("span", t(sentence, { seconds })),
  );
}

/** @param {Player} player */
export const awayTag = (player) =>
  play.away.has(player.id) && [" ", h("span.tag", t("games.away"))];

export function invitation() {
  const link = useJoinLink();
  if (!link) return null;
  const copy = copyButton(t("share.copyLink"), link.url);
  return h(
    "section.card.invitation",
    qrCode(link),
    h("div.stack", h("h2", t("games.invite")), address(link), copy),
  );
}
