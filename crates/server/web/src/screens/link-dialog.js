// The link to this table or class, as large as the screen allows.

import "../styles/link-dialog.css";
import { h } from "../dom.js";
import { dialog } from "../parts.js";
import { remember } from "../storage.js";
import { update } from "../store.js";
import { t } from "../words.js";
import { copyButton } from "./copy.js";
import { address, chosenLink, qrCode, useLinks } from "./links.js";

/** @import { Child, JoinLink } from "../../types.js" */

/**
 * @param {string} title
 * @param {Child[]} more
 */
export const linkDialog = (title, ...more) => codeDialog(title, useLinks(), more);

/**
 * @param {string} title
 * @param {JoinLink[]} links to one place, at each of the server's addresses
 * @param {Child[]} more
 */
export function codeDialog(title, links, ...more) {
  const chosen = chosenLink(links);
  const choices = links.map((link) => choice(link, link === chosen));
  const beside = h(
    "div.stack",
    chosen && [address(chosen), copyButton(t("share.copyLink"), chosen.url)],
    links.length > 1 && h("fieldset.link-choices", h("legend", t("share.otherAddress")), choices),
    more,
  );
  return h("div.wide-dialog", dialog(title, h("div.big-link", chosen && qrCode(chosen), beside)));
}

/**
 * @param {JoinLink} link
 * @param {boolean} checked
 */
function choice({ url, reach, interface: name }, checked) {
  const onchange = () => {
    remember({ linkOrigin: new URL(url).origin });
    update();
  };
  return h(
    "label",
    h("input", { type: "radio", name: "link", checked, onchange }),
    h(
      "span",
      h("bdi", new URL(url).host),
      " ",
      h("span.muted", t(`share.reach.${reach}`, { name })),
    ),
  );
}
