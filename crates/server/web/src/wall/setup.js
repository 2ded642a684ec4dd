// The host's page outside any class: the form for a new one, their classes, and the server.

import { h } from "../dom.js";
import { button, heading, openDialog } from "../parts.js";
import { frame, homeLink } from "../screens/frame.js";
import { state } from "../store.js";
import { classesDialog, classesSection } from "../term/index.js";
import { t } from "../words.js";
import { classForm } from "./class-form.js";
import { onlyClassesSwitch } from "./hosting.js";
import { hostInvitationDialog } from "./invitations.js";

/** @import { ClassTable, Place, Screen } from "../../types.js" */

/**
 * @param {Place} place
 * @param {ClassTable} [model] the class whose settings the form starts with
 * @returns {Screen}
 */
export function setupScreen(place, model) {
  const title = place.may_host ? t("setup.title") : t("setup.mayNot");
  const body = frame(
    "column setup",
    heading(title),
    place.may_host ? [h("p.muted", t("setup.about")), classForm(model)] : waysToHost(),
    // An assistant has classes, but may open none.
    h("div.stack", { key: "classes" }, classesSection()),
    place.may_host && serverSection(place),
  );
  const dialog = state.dialog === "inviteHost" ? hostInvitationDialog() : classesDialog();
  return { key: `setup ${model?.game}`, title, body, dialog };
}

function waysToHost() {
  return h(
    "div.card",
    h("p", t("setup.ways.own")),
    h("p", t("setup.ways.invitation")),
    h("p", t("setup.ways.ticket")),
    button(t("setup.useTicket"), () => openDialog("account")),
    h("p", t("setup.ways.student")),
    homeLink(),
  );
}

/** @param {Place} place */
function serverSection(place) {
  return h(
    "section.card",
    { key: "server" },
    h("h2", t("setup.server")),
    onlyClassesSwitch(place),
    h("p.hint", t("setup.onlyClassesHint")),
    place.operator
      ? button(t("setup.inviteHost"), () => openDialog("inviteHost"))
      : h("p.hint", t("setup.missingClasses")),
  );
}
