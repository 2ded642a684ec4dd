// A class as a student sees it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, hostOf, Person, studentAt } from "./support/browser.js";
import { classOn, joinAll, numbered, pickAll } from "./support/crowd.js";
import { Server } from "./support/programs.js";

after(closeBrowser);

const DAY_MS = 24 * 3600 * 1000;

/** A class that a peer hosts, with Ana in it at a phone. */
async function anaIn(t, settings, answer) {
  const server = await Server.start(t);
  const host = await classOn(server, "econ", settings);
  const link = `${server.url}/join/econ`;
  const phone = await device(t);
  return { server, host, link, phone, ana: await studentAt(link, phone, "Ana", answer) };
}

test("a lesson runs from the QR code to the last result, with a terminal in it", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "Öko 1/2", { rounds: 2 });
  const link = await host.scan();
  assert.equal(link, `${server.url}/join/${encodeURIComponent("Öko 1/2")}`);

  const ana = await Person.at(link, await device(t));
  assert.equal(await ana.page.evaluate(() => isSecureContext), false);
  await ana.fills("Your name", "Ana Maria");
  await ana.sees("You will appear as AnaMaria.");
  await ana.checkScreen();
  await ana.presses("Join");
  await ana.sees("You’re in, AnaMaria");
  await ana.checkScreen();

  const terminal = server.connect("gameclient", "twothirds", "--name", "Tom");
  await terminal.sees(/Öko 1\/2/);
  terminal.types("join Öko 1/2");
  await host.sees("Tom");
  const others = await joinAll(server, "Öko 1/2", ["Cy", "Di"]);

  await host.steps("Start round 1", "Space");
  await ana.hears("Round 1 is open. Closest to 2/3 of the average wins.");
  await ana.picks("1,000");
  await ana.sees("Pick a number from 0 to 100.");
  await ana.checkScreen();
  await ana.picks("৫০");
  await ana.sees("Your pick is in");
  await ana.checkScreen();
  await pickAll(others, [67, 100]);
  await terminal.sees(/Round 1/);
  terminal.types("0");

  await ana.hears("You won! The average was 54.25, so the target is 36.17");
  await ana.text("The figures of 4 picks").click();
  await ana.checkScreen();
  assert.doesNotMatch(await ana.reads(), /level/i, "the theory waits for the debrief");
  await terminal.sees(/36\.17/);

  await host.steps("Start round 2");
  await ana.picks(90);
  await pickAll(others, [30, 60]);
  await ana.sees("Your pick is in");
  await host.steps("Close the round");
  await ana.sees("You came 3rd of 3.");
  await ana.sees("The class is over");
  await ana.checkScreen();

  await ana.presses("See the whole lesson");
  await ana.sees(/Level 1/);
  await ana.page.goBack();
  await ana.sees("You came 3rd of 3.");
});

test("the experiment has decimals, a group, a reason and the host's words", async (t) => {
  const settings = { decimals: true, reasons: true, group_size: 2, note: "The prize is a book." };
  const { server, host, ana } = await anaIn(t, settings);
  await ana.sees("The prize is a book.");
  const others = await joinAll(server, "econ", numbered(3));
  host.send({ type: "next" });
  await ana.sees(/You are in group [12]/);
  assert.equal(await ana.page.getByLabel("Your pick").getAttribute("inputmode"), "decimal");
  await ana.picks("22,2222222222222222");
  await ana.sees("22.222222");
  await ana.fills("Why did you pick that?", "Two\nsteps");
  await pickAll(others, [90, 90, 90]);
  await ana.sees("The figures of 2 picks");
  await ana.presses("Send");
  await ana.sees("The host has your reason.");
  await ana.checkScreen();
  const { reasons } = await host.ask({ type: "reasons", game: host.game, round: 1 }, "reasons");
  assert.deepEqual([reasons[0].guess, reasons[0].text], [22.222222, "Two steps"]);

  host.send({ type: "say", text: "Think again" });
  host.send({ type: "configure", fraction: [1, 2], statistic: "median" });
  await ana.sees("In the next round, closest to 1/2 of the median wins.");
  await ana.page.reload();
  await ana.sees("Think again");
  await ana.sees("1/2 of the median");
});

test("a reason that is being typed when the next round opens can still be sent", async (t) => {
  const { host, ana } = await anaIn(t, { reasons: true });
  host.send({ type: "next" });
  await ana.picks(22);
  await ana.fills("Why did you pick that?", "Two");
  await ana.sees("You won!");
  host.send({ type: "next" });
  await ana.sees("Round 2");
  await ana.page.keyboard.type(" steps");
  await ana.presses("Send");
  await ana.sees("The host has your reason.");
  const { reasons } = await host.ask({ type: "reasons", game: host.game, round: 1 }, "reasons");
  assert.equal(reasons[0].text, "Two steps");
  await ana.picks(15);
  await ana.fills("Why did you pick that?", "Never sent");
  await ana.sees("You won!");
  host.send({ type: "next" });
  await ana.sees("Round 3");
  await ana.fills("Your pick", "10");
  await ana.page.keyboard.press("Enter");
  await ana.sees("You won!");
  assert.equal(await ana.page.getByLabel("Why did you pick that?").inputValue(), "");
});

test("with names off, a classmate's chat has only their number", async (t) => {
  const { server, host, ana } = await anaIn(t);
  const [rude] = await joinAll(server, "econ", ["Poop"]);
  await host.ask({ type: "configure", chat: true }, "configured");
  rude.send({ type: "say", text: "hello" });
  await ana.sees("Poop");
  host.send({ type: "configure", names: false });
  await ana.sees(/^#\d+$/);
  assert.doesNotMatch(await ana.reads(), /Poop/);
});

test("a result's figures add up as shown, and a class of one group names none", async (t) => {
  const { server, host, ana } = await anaIn(t, { decimals: true, group_size: 2 });
  const others = await joinAll(server, "econ", numbered(1));
  host.send({ type: "next" });
  await ana.picks(10);
  await pickAll(others, [29.675]);
  await ana.sees("You won!");
  assert.match(await ana.reads(), /Your pick\s+10\s+Target\s+13\.23\s+Off by\s+3\.23/);
  assert.doesNotMatch(await ana.reads(), /in group/);
  host.send({ type: "end" });
  await ana.presses("See the whole lesson");
  await ana.sees("2 picks");
  assert.doesNotMatch(await ana.reads(), /group 1/i);
});

test("a round is reopened and taken back, and a warning ends with its round", async (t) => {
  const { server, host, link, ana } = await anaIn(t);
  host.send({ type: "next" });
  await ana.picks(20);
  await ana.sees("You won!");
  const ben = await studentAt(link, await device(t), "Ben");
  assert.doesNotMatch(await ben.reads(), /No pick from you/);

  host.send({ type: "reopen" });
  await ana.sees("The host has opened this round again.");
  await ana.sees("Your pick is in");
  await ben.picks(10);
  await ben.sees("Your pick is in");
  host.send({ type: "close" });
  await ana.sees("You came 2nd of 2.");

  await joinAll(server, "econ", ["Cy"]);
  host.send({ type: "next" });
  await ben.picks("2.5");
  await ben.sees("Picks are whole numbers");
  await ana.picks(5);
  await ana.sees("Your pick is in");
  host.send({ type: "take_back" });
  await ana.sees("You came 2nd of 2.");
  host.send({ type: "next" });
  for (const student of [ana, ben]) await student.sees("Your pick, from 0 to 100");
  assert.doesNotMatch(await ben.reads(), /whole numbers/);
});

test("homework shows its deadline, and no result until the host reveals it", async (t) => {
  const { host, ana } = await anaIn(t, { until_ms: Date.now() + DAY_MS });
  await ana.sees(/Open until \w+, \w+ \d+/);
  await ana.picks(33);
  await ana.sees("Your pick is in");
  await ana.checkScreen();
  host.send({ type: "configure", until_ms: 1 });
  await ana.sees("Picks are closed.");
  await ana.page.reload();
  await ana.hears("Your pick of 33 is in.");
  assert.doesNotMatch(await ana.reads(), /Target/);
  host.send({ type: "close" });
  await ana.sees("You won!");
});

test("an answer is checked, kept, changed and remembered", async (t) => {
  const { server, host, link, phone, ana } = await anaIn(t, { ask: "Number" }, "12354");
  const ben = await Person.at(link, await device(t));
  await ben.fills("Your name", "Ben Ali");
  await ben.fills("Number", "#012354");
  await ben.presses("Join");
  await ben.sees("Someone is in the class with that answer.");
  assert.equal(await ben.page.getByLabel("Your name").inputValue(), "Ben Ali");
  assert.equal(await ben.page.getByLabel("Number").inputValue(), "#012354");
  await ben.checkScreen();

  const again = await Person.at(link, phone);
  await again.fills("Number", "12345");
  await again.presses("Continue as Ana");
  await again.sees("12345");
  await ana.sees("You are in another window");
  host.send({ type: "next" });
  await again.picks(1);
  await again.sees("You won!");
  await host.ask({ type: "end" }, "game_over");
  await again.sees("The class is over");
  await again.presses("Change");
  await again.fills("Number", "12346");
  await again.checkScreen();
  await again.presses("Save");
  await again.sees("12346");

  const data = Buffer.from("Number\n12346\n777\n").toString("base64");
  await host.ask({ type: "host", name: "friday", ask: "Number" }, "table");
  host.send({ type: "upload", offset: 0, data });
  await host.ask({ type: "class_list" }, "class_list");
  await again.page.goto(`${server.url}/join/friday`);
  await again.page.locator("[name=answer][value='12346']").waitFor();
  await again.fills("Number", "778");
  await again.presses("Join");
  await again.sees("That is not on the host’s list.");
  await again.fills("Number", "777");
  await again.presses("Join");
  await again.sees("You’re in, Ana");
});

test("a new phone takes a place over by its answer, and the old one takes it back", async (t) => {
  const { server, host, link, ana } = await anaIn(t, { ask: "Number" }, "123");
  const [ben] = await joinAll(server, "econ", ["Ben"], "456");
  host.send({ type: "next" });
  await ana.picks(37);
  await ana.sees("Your pick is in");
  await ana.page.goto("about:blank");
  while ((await host.next("progress")).away !== 1);

  const other = await studentAt(link, await device(t), "Ana2", "123");
  await other.sees("was made on another device");
  assert.doesNotMatch(await other.reads(), /37/);
  await ana.page.goto(link);
  await ana.presses("Take my place back");
  await ana.hears("Your pick of 37 is in.");
  await other.sees("Another device has joined with your answer");
  await other.checkScreen();
  await pickAll([ben], [90]);
  assert.equal((await host.next("class_result")).pick_count, 2);
});

test("a student is told of a removal, an erasure and a lock, and asked before leaving", async (t) => {
  const { server, host, link, ana } = await anaIn(t);
  const players = [(await host.next("joined")).player.id];
  await ana.page.goto("about:blank");
  await host.ask({ type: "remove", players }, "students");
  await ana.page.goto(link);
  await ana.sees("The host has removed you.");
  await ana.checkScreen();
  await host.ask({ type: "restore", players }, "students");
  await ana.sees("You’re in, Ana");

  await host.ask({ type: "configure", locked: true }, "configured");
  const late = await Person.at(link, await device(t));
  await late.fills("Your name", "Late");
  await late.presses("Join");
  await late.sees("The host has locked the class.");
  await host.ask({ type: "configure", locked: false }, "configured");
  await late.sees("You’re in, Late");

  const others = await joinAll(server, "econ", ["Ben"]);
  host.send({ type: "next" });
  await pickAll(others, [50]);
  await ana.picks(10);
  await late.presses("Leave the class");
  await late.sees("Rounds will not wait for you.");
  await late.checkScreen();
  await late.presses("Leave the class");
  await ana.sees("You won!");

  host.send({ type: "erase", game: host.game, players });
  await ana.sees("have been erased");
});
