// The dialog with a class's switches, and with what a host needs less often.

import { h } from "../dom.js";
import { MAX_BOTS_AT_ONCE } from "../limits.js";
import { go } from "../navigation.js";
import { button, closeDialog, dialog, field, openDialog } from "../parts.js";
import { chatForm } from "../screens/chat.js";
import { command } from "../session.js";
import { state } from "../store.js";
import { t } from "../words.js";
import { readNumber, switchButton, uncheckedForm } from "./fields.js";
import { onlyClassesSwitch } from "./hosting.js";
import { toggleFullScreen } from "./keys.js";
import { removeBotsButton } from "./warnings.js";

/** @import { ClassTable } from "../../types.js" */

const SWITCHES = /** @type {const} */ (["locked", "names", "chat", "levels"]);
const REHEARSAL_SIZE = 30;

/** @param {ClassTable} table */
export function moreDialog(table) {
  const switches = SWITCHES.map((name) =>
    switchButton(t(`wall.more.${name}`), table[name], () =>
      command({ type: "configure", [name]: !table[name] }),
    ),
  );
  const clearMessage = () => command({ type: "configure", message: "" });
  const settings = h(
    "div.stack",
    h("div", switches, state.place?.may_host && onlyClassesSwitch(state.place)),
    chatForm({ onSent: closeDialog }),
    table.message && button(t("wall.more.clearMessage"), clearMessage),
    botForm(),
    Boolean(table.progress?.bots) && removeBotsButton(),
  );
  const content = h("div.more-columns", settings, h("div.stack", otherPlaces(table)));
  return h("div.host-dialog", dialog(t("wall.more.title"), content));
}

function botForm() {
  /** @param {HTMLFormElement} element */
  const add = async (element) => {
    if (await command({ type: "bot", count: readNumber(element, "count") })) closeDialog();
  };
  const input = { name: "count", type: "number", min: 1, max: MAX_BOTS_AT_ONCE };
  const action = h("button", t("wall.bots.add"));
  return uncheckedForm(
    add,
    {},
    field(t("wall.bots.label"), { ...input, value: REHEARSAL_SIZE }, action),
  );
}

/** @param {ClassTable} table */
function otherPlaces(table) {
  return [
    table.trend.length > 0 && button(t("wall.more.debrief"), () => go("?debrief")),
    table.owner && button(t("wall.assistants.add"), () => openDialog("assistants")),
    table.ask && button(t("wall.more.classList"), () => openDialog("classList")),
    document.fullscreenEnabled && button(t("wall.more.fullScreen"), toggleFullScreen),
    button(t("wall.yourClasses"), () => go("/host")),
    button(t("wall.end.button"), () => openDialog("end")),
  ];
}
