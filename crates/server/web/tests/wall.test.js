// The projector during a class: the host's wall, and a second screen's.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, hostOf, Person, PROJECTOR, studentAt } from "./support/browser.js";
import { classOn, joinAll, Peer, pickAll } from "./support/crowd.js";
import { Server } from "./support/programs.js";

after(closeBrowser);

const watcherOf = async (server, name) =>
  Person.at(`${server.url}/watch/${name}`, await device(server.t, PROJECTOR));

async function flips(host, name) {
  await host.presses("More");
  await host.page.getByRole("switch", { name }).click();
  await host.presses("Close");
}

/** Whether the whole of what `locator` finds is within the stage, and clipped by nothing. */
function isWhollyShown(locator) {
  return locator.evaluate(
    (element) =>
      new Promise((resolve) => {
        const report = ([entry]) => resolve(entry.intersectionRatio > 0.99);
        new IntersectionObserver(report, { root: element.closest("main") }).observe(element);
      }),
  );
}

test("both walls follow a lesson, its next rule, its message and its levels", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ", { rounds: 2 });
  const link = await host.scan();
  assert.equal(link, `${server.url}/join/econ`);
  const students = await joinAll(server, "econ", ["Ana", "Ben", "Cy", "Di"]);
  const screen = await watcherOf(server, "econ");
  await screen.sees("4 students");
  assert.equal(await screen.page.getByRole("button").count(), 0);
  await host.checkScreen();

  await host.steps("Start round 1", "Space");
  await pickAll(students, [50, 67, 100]);
  await host.sees("3 of 4 have picked");
  assert.equal(await host.scan(), link, "the corner's code serves latecomers");
  await host.checkScreen();
  await pickAll(students.slice(3), [0]);
  await screen.sees("Target 36.17");
  await host.sees("Ana won with 50");
  assert.doesNotMatch(await host.reads(), /Level/);
  await flips(host, "levels");
  await screen.sees("Level 1");
  await flips(host, "names");
  await screen.sees("1 student won with 50");
  await flips(host, "names");
  await screen.sees("Ana won with 50");

  await host.presses("More");
  await host.checkScreen();
  await host.fills("Message to the class", "Two minutes to think");
  await host.presses("Say");
  await screen.sees("Two minutes to think");
  await host.presses("Rule");
  await host.fills("Numerator", "7");
  await host.presses("Use this rule");
  await host.isRefused("fraction");
  await host.fills("Numerator", "4");
  await host.page.getByLabel("Statistic").selectOption("maximum");
  await host.checkScreen();
  await host.presses("Use this rule");
  await screen.sees("In the next round, closest to 4/3 of the maximum wins.");

  await host.page.close();
  const again = await Person.at(host.page.url(), host.page.context());
  await again.sees("Two minutes to think");
  await again.checkScreen();
  await again.presses("More");
  await again.presses("Take the message down");
  await screen.text("Two minutes to think").waitFor({ state: "hidden" });
  await again.presses("Close");
  await again.steps("Start round 2", "Space");
  await screen.sees("Closest to 4/3 of the maximum wins");
  await pickAll(students, [10, 30, 60]);
  await again.steps("Close the round");
  await screen.sees("The class is over");
  await screen.checkScreen();
  await again.steps("Debrief");
  await again.page.waitForURL(/debrief/);
});

test("a step is taken back, after the last round too, and End is pressed twice", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ", { rounds: 2 });
  const screen = await watcherOf(server, "econ");
  await host.steps("Start round 1");
  await host.sees("Nobody has joined yet");
  const [ana] = await joinAll(server, "econ", ["Ana"]);
  await host.text("Nobody has joined yet").waitFor({ state: "hidden" });
  await host.steps("Start round 1");
  await pickAll([ana], [30]);
  await host.sees("Ana won with 30");
  await host.presses("Reopen round 1");
  await ana.next("round");
  const ben = await Peer.named(server, "Ben");
  await ben.ask({ type: "join", name: "econ" }, "table");
  await host.sees("1 of 2 has picked");
  await ben.ask({ type: "guess", round: 1, value: 10 }, "guessed");
  await host.steps("Close the round");
  await host.sees("Ben won with 10");

  await host.steps("Start round 2");
  await pickAll([ana], [5]);
  await host.sees("1 of 2 has picked");
  await host.presses("Take back round 2");
  await host.sees("The 1 pick made in it is dropped.");
  await host.presses("Take it back");
  await screen.sees("Ben won with 10");
  await host.steps("Start round 2");
  await pickAll([ana], [6]);
  await host.steps("Close the round");
  await screen.sees("The class is over");
  await host.presses("Reopen round 2");
  await screen.sees("1 of 2 has picked");

  await host.presses("More");
  await host.presses("End class");
  await host.checkScreen();
  await host.button("End the class").dblclick();
  await host.sees("Ana won with 6");
  await host.page.getByRole("button", { name: "Debrief", disabled: false }).waitFor();
  assert.equal(await host.page.locator("#toasts").innerText(), "");
});

test("a second screen keeps the last result, follows a new class, and stays awake", async (t) => {
  const server = await Server.start(t);
  const context = await device(t, PROJECTOR);
  // Plain HTTP on a LAN has no wake lock of its own.
  await context.addInitScript(() => {
    const request = async (kind) => void document.body.setAttribute("data-lock", kind);
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const screen = await Person.at(`${server.url}/watch/econ`, context);
  const host = await classOn(server, "econ", { rounds: 1, reasons: true });
  await screen.sees("Waiting for students");
  await screen.page.locator("[data-lock=screen]").waitFor();
  await screen.page.keyboard.press("f");
  await screen.page.waitForFunction(() => document.fullscreenElement);

  const [ana] = await joinAll(server, "econ", ["Ana"]);
  host.send({ type: "next" });
  await pickAll([ana], [33]);
  await ana.ask({ type: "reason", round: 1, text: "Two thirds of 50" }, "reasoned");
  await screen.sees("The class is over");
  await screen.page.reload();
  await screen.sees("Ana won with 33");
  assert.doesNotMatch(await screen.reads(), /Two thirds/);
  await host.ask({ type: "attend", game: host.game }, "table");
  const quote = { round: 1, player: ana.player.id, text: "Two thirds of 50", shown: true };
  host.send({ type: "quote", ...quote });
  await screen.sees("Two thirds of 50");
  await screen.checkScreen();

  await classOn(server, "econ");
  await screen.sees("Waiting for students");
});

test("long names and texts are shown whole, and the address is large", async (t) => {
  const server = await Server.start(t);
  const note = "The prize is a coffee. ".repeat(8);
  const host = await classOn(server, "W".repeat(16), { note, group_size: 50 });
  const screen = await watcherOf(server, "W".repeat(16));
  const names = [1, 2, 3, 4, 5].map((digit) => "W".repeat(19) + digit);
  const students = await joinAll(server, "W".repeat(16), names);
  await screen.sees("5 students");
  host.send({ type: "configure", chat: true, message: "Think again. ".repeat(38) });
  await screen.sees("Think again.");
  assert(await isWhollyShown(screen.page.locator(".crowd")));
  host.send({ type: "next" });
  await screen.sees("0 of 5 have picked");
  assert(await isWhollyShown(screen.page.locator(".meter")));
  await pickAll(students, [22, 22, 22, 22, 22]);
  await screen.sees("and 1 other won with 22.");
  assert(await isWhollyShown(screen.page.locator(".winners")));
  const size = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
  assert((await screen.page.locator(".address").evaluate(size)) >= 20);
  await screen.checkScreen();
});

test("the wall shows how groups differ, for 2 and for 150", async (t) => {
  const server = await Server.start(t);
  for (const [name, count, group_size] of [
    ["few", 2, 7],
    ["many", 150, 2],
  ]) {
    const host = await classOn(server, name, { group_size });
    const screen = await watcherOf(server, name);
    host.send({ type: "bot", count: count * group_size });
    await screen.sees(`${count * group_size} students`);
    host.send({ type: "next" });
    await screen.sees(`Each of ${count} groups has its own target`);
    await screen.sees(/Group \d/);
    assert.equal(await screen.page.locator("fitted-chart").count(), 2);
    await screen.checkScreen();
  }
});

test("computer students are pointed out once a real one joins, and go in one press", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "Game Theory, week 3");
  await host.sees(server.url.replace("http://", ""));
  assert.doesNotMatch(await host.reads(), /join\//, "the start page offers a long name");
  await host.presses("More");
  await host.fills("Rehearse", "12");
  await host.presses("Add");
  await host.sees("12 students");
  assert.doesNotMatch(await host.reads(), /computer students/);
  await joinAll(server, "Game Theory, week 3", ["Ana"]);
  await host.sees("12 computer students are in this class");
  await host.checkScreen();
  await host.presses("Remove the computer students");
  await host.sees(/^1 student$/);

  await host.presses("Link");
  const code = host.page.getByRole("dialog").getByRole("img", { name: "QR code" });
  assert((await code.boundingBox()).height > 0.7 * PROJECTOR.viewport.height);
  await host.checkScreen();
});

test("chat stays text in a column of its own, and goes with a removed student", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const ana = await studentAt(`${server.url}/join/econ`, await device(t), "Ana");
  const [impostor] = await joinAll(server, "econ", ["host"]);
  await flips(host, "chat");
  await host.steps("Start round 1");
  await ana.picks(10);
  await pickAll([impostor], [90]);

  const chart = host.page.getByRole("img", { name: "the target is" });
  const before = await chart.boundingBox();
  for (let i = 0; i < 8; i++) impostor.send({ type: "say", text: "W".repeat(500) });
  await host.sees("WWWW");
  await ana.fills("Message to the class", "<img src=x> hello");
  await ana.presses("Say");
  await host.sees("<img src=x> hello");
  assert.deepEqual(await chart.boundingBox(), before);
  assert.equal(await host.page.locator(".from-host").count(), 0);
  await host.checkScreen();

  await host.presses("Students");
  await host.page.getByRole("checkbox", { name: "host" }).check();
  await host.presses("Remove…");
  await host.presses("Remove");
  await host.text("WWWW").waitFor({ state: "hidden" });
});
