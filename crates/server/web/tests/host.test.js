// The host's page outside a round: who may host, the form, other devices, and the students' list.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { closeBrowser, device, hostOf, openClass, Person, PROJECTOR } from "./support/browser.js";
import { classOn, joinAll, numbered, Peer, pickAll } from "./support/crowd.js";
import { Server } from "./support/programs.js";
import { inBrowser } from "./support/records.js";
import { wifiTo } from "./support/wifi.js";

after(closeBrowser);

const typedIn = (person, label) => person.page.getByLabel(label, { exact: true }).inputValue();
const ticks = (host, name) => host.page.getByRole("checkbox", { name }).check();
const flips = (host, name) => host.page.getByRole("switch", { name }).click();
const shows = (host, label) =>
  host.page.getByLabel("Show", { exact: true }).selectOption({ label });

/** What the server tells a student of the class that the form has opened. */
async function tableOf(server, name) {
  const student = await Peer.named(server, "Student");
  return student.ask({ type: "join", name, answer: "1" }, "table");
}

/** Follows a link through a relay, so that the server does not take it for its own machine. */
async function stranger(server, link) {
  const { url } = await wifiTo(server);
  return Person.at(link.replace(server.url, url), await device(server.t));
}

test("a name and one button open a lesson, and Nagel's experiment is one more press", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "plain");
  const plain = await tableOf(server, "plain");
  assert.deepEqual(
    [plain.decimals, plain.open_ended, plain.names, plain.group_size, plain.reasons],
    [true, true, true, undefined, undefined],
  );

  await host.page.goBack();
  await ticks(host, "Nagel’s experiment");
  await host.checkScreen();
  await openClass(host, "nagel");
  await host.sees("You play in a group of about 16.");
  const { rounds, group_size, decimals, reasons } = await tableOf(server, "nagel");
  assert.deepEqual([rounds, group_size, decimals, reasons], [4, 16, true, true]);
  await joinAll(server, "nagel", numbered(39));
  await host.sees("You play in a group of about 20.");
});

test("the form says why it is refused, keeps what was typed, and copies a class", async (t) => {
  const server = await Server.start(t);
  const host = await Person.at(`${server.url}/host`, await device(t));
  await host.fills("Name of the class", "econ");
  await host.text("Options").click();
  await host.fills("A line of your own", "The prize is a coffee");
  for (const rounds of ["60", "2.5"]) {
    await host.fills(/^Rounds$/, rounds);
    await host.text("Options").click();
    await host.presses("Open the class");
    await host.page.getByLabel(/^Rounds$/).waitFor();
    await host.isRefused("50");
    assert.equal(await typedIn(host, "Rounds"), rounds);
  }
  await host.checkScreen();
  await host.fills(/^Rounds$/, "3");
  await host.fills("Numerator", "1");
  await host.page.getByLabel("Statistic").selectOption("median");
  await host.page.getByLabel("Allow decimals").uncheck();
  await host.page.getByLabel("Show names").uncheck();
  await host.presses("Open the class");
  await host.sees("The prize is a coffee");
  await host.sees("Pick a whole number");
  await joinAll(server, "econ", ["Rude"]);
  await host.sees("1 student");
  assert.doesNotMatch(await host.reads(), /Rude/);
  await host.checkScreen();

  await host.page.goto(`${host.page.url()}?another`);
  await host.fills("Name of the class", "econ2");
  await host.presses("Open the class");
  await host.sees("Waiting for students");
  const settings = ({ rounds, fraction, statistic, note, names, decimals }) =>
    JSON.stringify([rounds, fraction, statistic, note, names, decimals]);
  assert.equal(settings(await tableOf(server, "econ2")), settings(await tableOf(server, "econ")));
});

test("homework is open until a time in the host's zone, is sealed, and is revealed", async (t) => {
  const server = await Server.start(t);
  const options = { ...PROJECTOR, timezoneId: "Asia/Tokyo" };
  const host = await Person.at(`${server.url}/host`, await device(t, options));
  const day = new Date(Date.now() + 5 * 86_400_000).toISOString().slice(0, 10);
  await host.fills("Name of the class", "homework");
  await host.text("Options").click();
  await host.fills("Open until", `${day}T09:30`);
  await host.sees("Students cannot reach this server from home.");
  await host.presses("Open the class");
  await host.sees(/Open until .*9:30/);
  const ana = await Peer.named(server, "Ana");
  const { until_ms } = await ana.ask({ type: "join", name: "homework" }, "table");
  assert.equal(until_ms, Date.parse(`${day}T00:30Z`));
  await ana.ask({ type: "guess", round: 1, value: 30 }, "guessed");
  await host.sees("1 pick is in");
  await host.checkScreen();

  await host.steps("Reveal the result", "Space");
  await host.sees("Reveal the result already?");
  await host.presses("Cancel");
  await host.presses("Deadline");
  assert.equal(await typedIn(host, "Open until"), `${day}T09:30`);
  await host.fills("Open until", "2020-01-01T10:00");
  await host.presses("Move the deadline");
  await host.sees("still to come");
  await host.checkScreen();
  await host.presses("Stop the picks now");
  await host.sees("Picks are closed.");
  await host.presses("Deadline");
  await host.fills("Open until", `${day}T11:00`);
  await host.presses("Move the deadline");
  await host.sees(/Open until .*11:00/);
  await host.presses("Deadline");
  await host.presses("Stop the picks now");
  await host.sees("Picks are closed.");
  await host.page.reload();
  await host.sees("1 pick is in");
  assert.doesNotMatch(await host.reads(), /Target/);
  await host.checkScreen();
  await host.steps("Reveal the result");
  await host.sees("Ana won with 30");
  await host.steps("Start round 2");
  await host.sees("0 of 1 have picked");
});

test("a stranger is told how to become a host, and the operator invites them", async (t) => {
  const server = await Server.start(t);
  const uninvited = await stranger(server, `${server.url}/host`);
  await uninvited.sees("You need an invitation to host here");
  await uninvited.checkScreen();

  const [, key] = /host#(\w+)/.exec(readFileSync(join(server.folder, "host-link.html"), "utf8"));
  const operator = await Person.at(`${server.url}/host#${key}`, await device(t, PROJECTOR));
  await operator.presses("Invite a host");
  const link = await operator.scan();
  await operator.checkScreen();
  const colleague = await stranger(server, link);
  await openClass(colleague, "theirs");
  const second = await stranger(server, link);
  await second.sees("You need an invitation to host here");

  await operator.presses("Close");
  await flips(operator, "Only classes");
  await operator.page.getByRole("switch", { checked: true }).waitFor();
  await operator.page.reload();
  await operator.sees("theirs");
  await operator.page.getByRole("switch", { checked: true }).waitFor();
  const pupil = await Peer.named(server, "Pupil");
  await assert.rejects(pupil.ask({ type: "pair" }, "waiting"), /games/i);
});

test("a second device has the controls beside the projector, until it is taken away", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  await host.presses("More");
  await host.presses("Add a device or an assistant");
  await host.presses("Show the code");
  const phone = await stranger(server, await host.scan());
  await host.button("Take away").waitFor();
  await host.checkScreen();
  await host.presses("Close");

  await joinAll(server, "econ", ["Ana"]);
  await phone.sees("1 student");
  await phone.steps("Start round 1");
  await host.sees("0 of 1 have picked");
  await phone.checkScreen();
  await phone.presses("More");
  await phone.checkScreen();
  assert.equal(await phone.button("Add a device or an assistant").count(), 0);

  await host.presses("More");
  await host.presses("Add a device or an assistant");
  await host.presses("Take away");
  await phone.sees("Its host has taken this device away.");
  await phone.page.reload();
  await phone.sees("This class is not one of yours");
});

test("the host is told that newcomers are being refused, and lets them in", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const takeTicket = async (nickname) => (await Peer.named(server, nickname)).socket.destroy();
  let isRefused = false;
  for (let batch = 0; batch < 40 && !isRefused; batch++) {
    const results = await Promise.allSettled(numbered(100).map(takeTicket));
    isRefused = results.some(({ status }) => status === "rejected");
  }
  await host.sees("Newcomers are being refused");
  await host.checkScreen();
  await host.presses("Let them in");
  await host.sees("Newcomers can get in");
  await joinAll(server, "econ", numbered(20));
  await host.sees("20 students");
});

test("a removal names everyone whom it removes, and can be undone", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const honest = await Peer.named(server, "Honest", "127.0.0.2");
  await honest.ask({ type: "join", name: "econ" }, "table");
  const [gone] = await joinAll(server, "econ", ["Gone", "Rude1", "Rude2", ...numbered(250)]);
  await gone.ask({ type: "leave" }, "lobby");
  await host.sees("253 students");
  await host.steps("Start round 1");
  await pickAll([honest], [20]);

  await host.presses("Students");
  await host.sees("1 to 100 of 254");
  await host.presses("Next");
  await host.sees("101 to 200 of 254");
  await shows(host, "Left (1)");
  await ticks(host, "Gone");
  await shows(host, "Everyone (254)");
  await host.fills("Find a nickname", "rude");
  await ticks(host, "Select all 2");
  await host.checkScreen();
  await host.presses("Remove…");
  const named = host.page.getByRole("region", { name: "The selected students" });
  await host.sees("Remove 3 students?");
  assert.deepEqual((await named.innerText()).match(/[A-Z]\w+/g).sort(), ["Gone", "Rude1", "Rude2"]);
  await host.checkScreen();
  await host.presses("Remove");
  await host.sees("3 students were removed.");
  await host.sees("Show hidden names here");
  assert.doesNotMatch(await host.reads(), /Rude/);
  await host.presses("Undo");
  await host.sees("Rude1");

  await host.fills("Find a nickname", "");
  await shows(host, "Not picked yet (253)");
  await shows(host, "Shared address 1 (253)");
  await ticks(host, "Select all 253");
  await host.presses("Remove…");
  await host.presses("Remove");
  await host.sees("253 students were removed.");
  await host.sees("Honest won with 20");
});

test("the list has a class that takes several replies, over the debrief too", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "hall", { rounds: 1 });
  peer.send({ type: "bot", count: 1000 });
  await peer.ask({ type: "bot", count: 100 }, "joined");
  await joinAll(server, "hall", ["Last"]);
  await peer.ask({ type: "next" }, "round");
  await peer.ask({ type: "close" }, "game_over");
  const host = await inBrowser(server, peer, `/host/${peer.game}?debrief`);
  await host.presses("Students");
  await host.sees("1 to 100 of 1,101");
  await host.fills("Find a nickname", "last");
  await host.page.getByRole("checkbox", { name: "Last" }).waitFor();
});

test("a seat is found by its answer, and is removed or erased after the class", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ", { rounds: 1, question: "Student number" });
  const [lost] = await joinAll(server, "econ", ["OldPhone"], "00123");
  lost.socket.destroy();
  await host.sees("1 is away");
  const [ana] = await joinAll(server, "econ", ["Ana"], "123");
  const [rude] = await joinAll(server, "econ", ["Rude"], "456");
  await host.steps("Start round 1");
  await pickAll([ana, rude], [50, 20]);
  await host.sees("Rude won with 20");

  await host.presses("Students");
  await host.button("Close").waitFor();
  await shows(host, "Changed hands (2)");
  await host.sees("replaced by another device");
  assert.doesNotMatch(await host.reads(), /123|456/);
  await shows(host, "Everyone (3)");
  await host.fills("Find a nickname or an answer", "456");
  await shows(host, "Everyone (1)");
  await ticks(host, "Rude");
  await host.presses("Remove…");
  await host.presses("Remove");
  await host.sees("1 student won with 20");

  await host.fills("Find a nickname or an answer", "Ana");
  await ticks(host, "Ana");
  await host.presses("Erase…");
  await host.sees("Erase 1 student for good?");
  await host.checkScreen();
  await host.presses("Erase from all my classes");
  await host.sees("1 student was erased.");
  await host.fills("Find a nickname or an answer", "");
  await ticks(host, "Show hidden names here");
  await host.sees("Rude");
  assert.doesNotMatch(await host.reads(), /Ana|OldPhone/);
  await host.sees("Target 23.33");
});
