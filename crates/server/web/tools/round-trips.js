// How many round trips a student waits for on slow Wi-Fi. The browser's and the server's own time
// is in the figures, as a part of a round trip.

import { device, Person } from "../tests/support/browser.js";
import { classOn } from "../tests/support/crowd.js";
import { Server } from "../tests/support/programs.js";
import { wifiTo } from "../tests/support/wifi.js";
import { withCleanUp } from "./clean-up.js";

const ROUND_TRIP_MS = 600;
const RUNS = 5;
// Nobody types a name and a number faster.
const TYPING_MS = 2000;

/** Runs in the page: notes when the form and the welcome first appear, and when Enter is pressed. */
function noteTimes() {
  window.times = {};
  addEventListener("submit", () => (times.enter = performance.now()), true);
  new MutationObserver(() => {
    if (document.querySelector("[name=answer]")) times.form ??= performance.now();
    if (document.querySelector(".answer")) times.seated ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

async function visit(server, number) {
  const wifi = await wifiTo(server, { roundTripMs: ROUND_TRIP_MS });
  const phone = await device(server.t);
  await phone.addInitScript(noteTimes);
  const ana = await Person.at(`${wifi.url}/join/econ`, phone);
  await ana.fills("Number", String(number));
  await ana.fills("Your name", "Ana Maria");
  await ana.page.waitForTimeout(TYPING_MS);
  await ana.page.keyboard.press("Enter");
  await ana.sees("You’re in");
  const first = await ana.page.evaluate("times");
  await ana.page.reload();
  await ana.sees("You’re in");
  const second = await ana.page.evaluate("times");
  await ana.page.close();
  return {
    "scan to a form that can be used": first.form,
    "Enter to seated": first.seated - first.enter,
    "reload to the same screen": second.seated,
  };
}

await withCleanUp(async (t) => {
  const server = await Server.start(t);
  await classOn(server, "econ", { ask: "Number" });
  const runs = [];
  for (let run = 1; run <= RUNS; run++) runs.push(await visit(server, run));
  for (const step of Object.keys(runs[0])) {
    const sorted = runs.map((run) => run[step] / ROUND_TRIP_MS).sort((a, b) => a - b);
    const [least, median, most] = [0, RUNS >> 1, RUNS - 1].map((at) => sorted[at].toFixed(1));
    console.log(`${step}: median ${median} round trips, ${least} to ${most}`);
  }
});
