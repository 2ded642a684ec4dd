// What one who may host asks of the whole server.

import { problemOf } from "../connection/index.js";
import { listen } from "../events.js";
import { askAsHost } from "../session.js";
import { notify, state } from "../store.js";
import { refusalText, t } from "../words.js";
import { switchButton } from "./fields.js";

/** @import { Place } from "../../types.js" */

listen((message) => {
  if (message.type === "only_classes" && state.place) state.place.only_classes = message.on;
});

/** @param {Place} place */
export function onlyClassesSwitch({ only_classes }) {
  return switchButton(t("setup.onlyClasses"), only_classes, () =>
    askAsHost({ type: "only_classes", on: !only_classes }).catch((error) =>
      notify(refusalText(problemOf(error))),
    ),
  );
}
