// Lists that the server gives a page at a time.

import "./term.css";
import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { problemLine } from "../parts.js";
import { useReply } from "../replies.js";
import { update } from "../store.js";
import { t } from "../words.js";

/** @import { ClientMessage, Reply } from "../../types.js" */

/** @type {Map<string, number[]>} for each request, the offsets that lead to its page */
const trails = new Map();
/** @type {Map<string, any>} for each list, what it shows until another page has come */
const shown = new Map();

/**
 * The page that the reader has turned to, and the buttons that turn it, which go right after the list.
 * @template {Extract<ClientMessage, { type: "classes" | "reasons" }>} Request
 * @param {string} list names it, whatever it is searched for
 * @param {Request} request
 * @param {(page: Reply<Request>) => number} lengthOf
 * @param {string | number} [version] as for `useReply`
 */
export function usePages(list, request, lengthOf, version) {
  const key = list + JSON.stringify(request);
  useEffect(`pages of ${key}`, () => () => trails.delete(key));
  useEffect(`list of ${list}`, () => () => shown.delete(list));
  const trail = trails.get(key) ?? [];
  const offset = trail[trail.length - 1] ?? 0;
  const result = useReply({ ...request, offset }, { version });
  if (result.reply) shown.set(list, result.reply);

  /** @type {(Reply<Request> & { offset: number, total: number }) | undefined} */
  const reply = shown.get(list);
  const problem =
    result.problem?.code !== "offline" && result.problem && problemLine(result.problem);
  if (!reply) return { reply, pager: problem };

  const { total } = reply;
  const end = reply.offset + lengthOf(reply);
  /**
   * @param {string} label
   * @param {number[] | false} next
   */
  function turn(label, next) {
    /** @param {{ target: Element }} event */
    const onclick = ({ target }) => {
      if (!next || !result.reply) return;
      trails.set(key, next);
      target.parentElement?.previousElementSibling?.firstElementChild?.scrollIntoView({
        block: "center",
      });
      update();
    };
    return h("button", { type: "button", onclick, "aria-disabled": String(!next) }, label);
  }
  const pager = h(
    "div.pager",
    turn(t("records.pages.previous"), offset > 0 && trail.slice(0, -1)),
    h(
      "span.hint",
      { role: "status" },
      t("records.pages.range", { first: Math.min(reply.offset + 1, end), last: end, total }),
    ),
    turn(t("records.pages.next"), end < total && [...trail, end]),
  );
  return { reply, pager: [problem, (offset > 0 || end < total) && pager] };
}
