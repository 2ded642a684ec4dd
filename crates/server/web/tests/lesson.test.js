import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  closeBrowser,
  device,
  hostOf,
  openClass,
  Person,
  PROJECTOR,
  studentAt,
} from "./support/browser.js";
import { joinAll, numbered, Peer, pickAll } from "./support/crowd.js";
import { Server } from "./support/programs.js";
import { wifiTo } from "./support/wifi.js";

after(closeBrowser);

test("a lesson runs from the QR code to the last result, with a terminal in it", async (t) => {
  const server = await Server.start(t);
  const host = await Person.at(`${server.url}/host`, await device(t, PROJECTOR));
  await host.text("Rounds, rule and attendance").click();
  await host.checkScreen();
  await host.page.reload();
  await openClass(host, "Öko 1/2", { rounds: 2 });
  const link = await host.scan();
  assert.equal(link, `${server.url}/join/${encodeURIComponent("Öko 1/2")}`);

  const ana = await Person.at(link, await device(t));
  assert.equal(await ana.page.evaluate(() => isSecureContext), false);
  await ana.fills("Your nickname", "Ana Maria");
  await ana.presses("Join");
  await ana.sees("Use AnaMaria");
  await ana.checkScreen();
  await ana.presses("Use AnaMaria");
  await ana.sees("You’re in, AnaMaria");
  await ana.checkScreen();

  const terminal = server.connect("gameclient", "twothirds", "--name", "Tom");
  await terminal.sees(/Öko 1\/2/);
  terminal.types("join Öko 1/2");
  await host.sees("Tom");
  const others = await joinAll(server, "Öko 1/2", ["Cy", "Di"]);
  const screen = await Person.at(link.replace("/join/", "/watch/"), await device(t, PROJECTOR));
  await screen.sees("4 students");
  assert.equal(await screen.page.getByRole("button").count(), 0);
  await host.checkScreen();

  await host.steps("Start round 1", "Space");
  await ana.hears("Round 1 is open. Closest to 2/3 of the average wins.");
  await ana.picks("33.3");
  await ana.sees("Picks are whole numbers");
  await ana.checkScreen();
  await ana.picks("৫০");
  await ana.sees("Your pick is in");
  await ana.checkScreen();
  await pickAll(others, [67, 100]);
  await host.sees("3 of 4 answered");
  assert.equal(await host.scan(), link, "the corner's code serves latecomers");
  await host.checkScreen();
  await terminal.sees(/Round 1/);
  terminal.types("0");

  await ana.hears("You won! Round 1. The target was 36.17: 2/3 of the average of 54.25.");
  await ana.text("The figures of 4 picks").click();
  await ana.checkScreen();
  await host.sees("AnaMaria won with 50");
  await screen.sees("Target 36.17");
  await terminal.sees(/36\.17/);
  await host.checkScreen();

  await host.presses("Rule");
  await host.fills("Numerator", "4");
  await host.page.getByLabel("Statistic").selectOption("maximum");
  await host.checkScreen();
  await host.presses("Use this rule");
  await host.page.reload();
  await host.sees("Next: 4/3 of the maximum");
  await host.steps("Start round 2");
  await ana.sees("Closest to 4/3 of the maximum wins");
  await ana.picks(10);
  await pickAll(others, [30, 60]);
  await host.sees("3 of 4 answered");
  await host.steps("Close the round");

  await host.sees("Di won with 60");
  await ana.sees("You came 3rd of 3.");
  await ana.sees("The class is over");
  await ana.checkScreen();
  await screen.sees("The class is over");
  await screen.checkScreen();
  await host.steps("Debrief");
  await host.sees("Round 1: the target was 36.17");
});

test("a student's whole first visit is at most 34 KB", async (t) => {
  const server = await Server.start(t);
  const host = await Peer.named(server, "Host");
  await host.ask({ type: "host", name: "econ" }, "table");
  const others = await joinAll(server, "econ", numbered(120));
  const wifi = await wifiTo(server);
  const ana = await studentAt(`${wifi.url}/join/econ`, await device(t), "Ana");
  host.send({ type: "next" });
  await pickAll(
    others,
    others.map((_, index) => index % 101),
  );
  await ana.picks(30);
  await ana.sees("Off by");
  t.diagnostic(`${wifi.downloaded} bytes`);
  assert(wifi.downloaded <= 34000, `${wifi.downloaded} bytes`);
});

test("the host's question is asked, gives one seat an answer, and reaches no other screen", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ", { question: "Student number" });
  const join = async (nickname) => {
    const student = await Person.at(`${server.url}/join/econ`, await device(t));
    await student.fills("Your nickname", nickname);
    await student.fills("Student number", "00123");
    await student.presses("Join");
    return student;
  };
  await (await join("Ana")).sees("You’re in");
  const ben = await join("Ben");
  await ben.sees("has a seat with that answer");
  await ben.checkScreen();
  await ben.fills("Student number", "00124");
  await ben.presses("Join");
  await ben.sees("You’re in, Ben");

  await ben.presses("Student number: 00124");
  await ben.fills("Student number", "00123");
  await ben.presses("Correct");
  await ben.sees("has a seat with that answer");
  await ben.checkScreen();
  await ben.page.reload();
  await ben.presses("Student number: 00124");
  await ben.fills("Student number", "00125");
  await ben.presses("Correct");
  await ben.sees("Your answer is corrected.");
  await ben.page.goto(server.url);
  await ben.button("Student number: 00125").waitFor();
  const cy = await Peer.named(server, "Cy");
  await cy.ask({ type: "join", name: "econ", answer: "00124" }, "table");

  await host.presses("Students");
  await host.sees("Select all 3");
  assert.doesNotMatch(await host.reads(), /0012/);

  await ben.presses("Student number: 00125");
  await ben.fills("Student number", "00126");
  await server.program.kill();
  await ben.sees("Reconnecting");
  await ben.presses("Correct");
  await ben.sees("There is no connection just now.");
});

test("a class with a long name is reached by typing the bare address", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "Game Theory, week 3");
  assert.doesNotMatch(await host.reads(), /join\//);
  await host.steps("Start round 1");
  await host.sees("Nobody has joined yet");
  await host.checkScreen();

  const ana = await Person.at(server.url, await device(t));
  await ana.button("Join the class Game Theory, week 3").waitFor();
  await ana.checkScreen();
  await ana.fills("Your nickname", "Ana");
  await ana.presses("Join the class Game Theory, week 3");
  await ana.sees("You’re in, Ana");
  await host.text("Nobody has joined yet").waitFor({ state: "hidden" });
  await host.steps("Start round 1");
  await ana.sees("Your pick, from 0 to 100");
});

test("the host removes those who share an address, and locks the class", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const link = `${server.url}/join/econ`;
  const honest = await Peer.named(server, "Honest", "127.0.0.2");
  await honest.ask({ type: "join", name: "econ" }, "table");
  const heckler = await studentAt(link, await device(t), "Heckler");
  await joinAll(server, "econ", numbered(250));
  await host.steps("Start round 1");
  await pickAll([honest], [20]);

  await host.presses("Students");
  await host.page.getByLabel("Show").selectOption({ label: "Not answered (251)" });
  await host.page.getByLabel("Show").selectOption({ label: "Shared address 1 (251)" });
  await host.page.getByLabel("Select all 251").check();
  await host.presses("Remove 251 students…");
  await host.presses("Remove 251 students for good");
  await host.sees("1 of 1 answered");
  await host.checkScreen();
  await heckler.sees("The host has removed you");
  await heckler.page.reload();
  await heckler.sees("The host has removed you");
  await heckler.checkScreen();

  await host.presses("Close");
  await host.presses("More");
  const lock = host.page.getByRole("switch", { name: "Lock" });
  await lock.click();
  await host.sees("Locked to newcomers");
  await host.checkScreen();
  const late = await Person.at(link, await device(t));
  await late.fills("Your nickname", "Late");
  await late.presses("Join");
  await late.sees("The host has locked the class.");
  await lock.click();
  await late.sees("Your pick, from 0 to 100");
});

test("chat stays text in its own column, and names can be kept off the wall", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const ana = await studentAt(`${server.url}/join/econ`, await device(t), "Ana");
  const [impostor] = await joinAll(server, "econ", ["host"]);
  assert.equal(await ana.button("Say").count(), 0);
  await host.steps("Start round 1");
  await ana.picks(10);
  await pickAll([impostor], [90]);
  await host.presses("More");
  await host.page.getByRole("switch", { name: "chat" }).click();
  await host.fills("Message to the class", "Well played");
  await host.presses("Say");
  await host.presses("Close");
  await ana.sees("Well played");

  const chart = host.page.getByRole("img", { name: "The target was" });
  const before = await chart.boundingBox();
  for (let i = 0; i < 8; i++) impostor.send({ type: "say", text: "W".repeat(500) });
  await host.sees("WWWW");
  await ana.fills("Message to the class", "<img src=x> hello");
  await ana.presses("Say");
  await host.sees("<img src=x> hello");
  assert.deepEqual(await chart.boundingBox(), before);
  assert.deepEqual(await host.page.locator(".from-host .said").allTextContents(), ["Well played"]);
  await host.checkScreen();
  await ana.checkScreen();

  await host.presses("More");
  await host.page.getByRole("switch", { name: "names" }).click();
  await host.sees("1 student won with 10");
  await host.presses("Ticket");
  await host.sees("Show my ticket");
  assert.doesNotMatch(await host.reads(), /[0-9a-f]{32}/);
  await host.presses("Close");
  await host.presses("Students");
  await host.sees("Select all 2");
  assert.doesNotMatch(await host.reads(), /Ana/);
  await host.presses("Close");
  await host.presses("Link");
  await host.checkScreen();
});

test("a host rehearses with computer students", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "trial");
  await host.presses("More");
  await host.fills("Rehearse", "12");
  await host.presses("Add");
  await host.sees("12 students");
  assert.equal(await host.page.getByText("bot", { exact: true }).count(), 12);
  await host.steps("Start round 1", "Space");
  await host.sees("12 picks");
  await host.presses("End class");
  await host.checkScreen();
  await host.presses("End the class");
  await host.sees("Round 1: the target was");
});
