// Links that work once: for a new host, and for a class's second device or assistant.

import { h } from "../dom.js";
import { useEffect } from "../effects.js";
import { button, dialog, openDialog, primary, problemLine } from "../parts.js";
import { useReply } from "../replies.js";
import { codeDialog } from "../screens/link-dialog.js";
import { command } from "../session.js";
import { state } from "../store.js";
import { t } from "../words.js";

/** @import { ClassTable } from "../../types.js" */

export const hostInvitationDialog = () =>
  invitationDialog(t("setup.inviteHost"), t("setup.inviteHostHint"), null);

/** @param {ClassTable} table */
export function assistantInvitationDialog({ game, assistants = [] }) {
  // Once the link has been used, the list shows by whom.
  useEffect(`invitation beside ${assistants.length}`, () => () => {
    if (state.dialog === "inviteAssistant") openDialog("assistants");
  });
  return invitationDialog(t("wall.assistants.add"), t("wall.assistants.scan"), game);
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {number | null} game
 */
function invitationDialog(title, hint, game) {
  const { reply, problem = null } = useReply({ type: "invite", game });
  return codeDialog(title, reply?.links ?? [], h("p", hint), problemLine(problem));
}

/** @param {ClassTable} table */
export function assistantsDialog({ owner, assistants = [] }) {
  const title = t("wall.assistants.title");
  if (!owner) return dialog(title, h("p", t("wall.assistants.onlyOwner")));
  const rows = assistants.map(({ id }) =>
    h(
      "div.row.spread",
      { key: id },
      h("b", t("wall.assistants.device", { id: String(id) })),
      button(t("wall.assistants.remove"), () => command({ type: "remove", players: [id] })),
    ),
  );
  return dialog(
    title,
    h("p", t("wall.assistants.about")),
    rows,
    h("p.warning", t("wall.assistants.warning")),
    primary(t("wall.assistants.showCode"), () => openDialog("inviteAssistant")),
  );
}
