// Uses the key from `/host#KEY`: an invitation, or the operator's own.

import { problemOf } from "../connection/index.js";
import { useEffect } from "../effects.js";
import { loadLanguage } from "../language.js";
import { go } from "../navigation.js";
import { pathOf } from "../routes.js";
import { askAsHost, enter } from "../session.js";
import { remember } from "../storage.js";
import { notify, state, update } from "../store.js";
import { refusalText } from "../words.js";
import { loadingScreen } from "./frame.js";

/** @param {string} key */
export function claimScreen(key) {
  if (state.connection === "open") useEffect("claim", () => claim(key));
  return loadingScreen();
}

/** @param {string} key */
async function claim(key) {
  const request = /** @type {const} */ ({ type: "claim", key });
  try {
    const { game } = await askAsHost(request);
    if (game) go(pathOf("host", game), { replace: true });
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code === "offline") return;
    loadLanguage().finally(() => notify(refusalText(problem)));
  }
  remember({ key: undefined });
  update({ place: null });
  enter();
}
