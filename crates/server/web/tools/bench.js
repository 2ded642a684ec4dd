// How fast the page draws in a class of 1,000, with Chromium's processor slowed to a phone's.

import { setTimeout as sleep } from "node:timers/promises";
import { device, openClass, Person, studentAt } from "../tests/support/browser.js";
import { joinAll, numbered, Peer, pickAll } from "../tests/support/crowd.js";
import { Server } from "../tests/support/programs.js";
import { withCleanUp } from "./clean-up.js";

const SLOWDOWN = 4;
const ROUNDS = 5;
const STUDENTS = 1000;
// The class arrives in about five seconds.
const ARRIVALS_AT_ONCE = 10;
const ARRIVAL_GAP_MS = 50;

/** Runs in the page: logs the time from each result's message to the end of its chart's frame. */
function timeResults() {
  const time = (start) =>
    requestAnimationFrame(() =>
      setTimeout(() => {
        if (document.querySelector(".bar")) console.info(performance.now() - start);
        else time(start);
      }),
    );
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (data.includes('"type":"class_result"')) time(performance.now());
      });
    }
  };
}

/** Runs in the page: records the time from each frame to the next, until `frameTimes` is taken. */
function timeFrames() {
  window.frameTimes = [];
  let last;
  const frame = (now) => {
    if (last) window.frameTimes?.push(now - last);
    last = now;
    if (window.frameTimes) requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}

function takeFrames() {
  const times = window.frameTimes;
  window.frameTimes = null;
  return times;
}

async function timedDevice(t, width, height) {
  const context = await device(t, { viewport: { width, height }, reducedMotion: "no-preference" });
  await context.addInitScript(timeResults);
  return context;
}

async function slowDown({ page }) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  // No round closes within a second of the page loading.
  await sleep(1000);
}

function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, longest] = [sorted[sorted.length >> 1], sorted.at(-1)].map(Math.round);
  const figures = `first ${Math.round(times[0])} ms, median ${median} ms, longest ${longest} ms`;
  console.log(`${what}: ${figures}, of ${times.length}`);
}

/** One page is slowed at a time, since Chromium slows a page by keeping a processor busy. */
async function timeRounds(person, students, host) {
  const times = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await host.opensRound();
    await person.sees(/Closest to/);
    await pickAll(
      students,
      students.map((_, index) => (index * 37) % Math.ceil(101 / round)),
    );
    // Polling the page would run Playwright's own script in it while the result is being timed.
    const logged = person.page.waitForEvent("console", (line) => line.type() === "info");
    await host.closesRound();
    times.push(Number((await logged).text()));
  }
  return times;
}

await withCleanUp(async (t) => {
  const server = await Server.start(t);
  const wall = await Person.at(`${server.url}/host`, await timedDevice(t, 1920, 1080));
  await openClass(wall, "econ");
  await slowDown(wall);

  await wall.page.evaluate(timeFrames);
  const names = numbered(STUDENTS);
  const arrivals = [];
  while (names.length > 0) {
    arrivals.push(joinAll(server, "econ", names.splice(0, ARRIVALS_AT_ONCE)));
    await sleep(ARRIVAL_GAP_MS);
  }
  const students = (await Promise.all(arrivals)).flat();
  await sleep(500);
  report("a frame of the wall while 1,000 arrive", await wall.page.evaluate(takeFrames));
  await wall.sees("1,000 students");

  // One student never picks, so that a round closes when the machine has gone quiet.
  const host = {
    opensRound: () => wall.steps("Start round"),
    closesRound: () => wall.steps("Close the round"),
  };
  report("a result on the wall", await timeRounds(wall, students.slice(1), host));
});

await withCleanUp(async (t) => {
  const server = await Server.start(t);
  const peer = await Peer.named(server, "Host");
  await peer.ask({ type: "host", name: "econ" }, "table");
  const students = await joinAll(server, "econ", numbered(STUDENTS - 1));
  const phone = await studentAt(`${server.url}/join/econ`, await timedDevice(t, 390, 844), "Ana");
  await slowDown(phone);
  const host = {
    opensRound: () => peer.ask({ type: "next" }, "round"),
    closesRound: () => peer.ask({ type: "close" }, "class_result"),
  };
  report("a result on a phone", await timeRounds(phone, students, host));
});
