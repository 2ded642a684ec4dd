import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { closeBrowser, PHONE } from "./support/browser.js";
import { classOn, joinAll, Peer } from "./support/crowd.js";
import { newFolder, Server } from "./support/programs.js";
import { inBrowser, play, unzipped } from "./support/records.js";

after(closeBrowser);

const QUESTION = "Your number";
const NUMBERS = Array.from({ length: 10000 }, (_, index) => String(index + 1).padStart(7, "0"));
const GRADEBOOK = [
  "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (77)",
  "    Points Possible,,,,,10",
  ...NUMBERS.map(
    (number, index) => `"Müller, ${index}",${50000 + index},${number},m${index},A,8.5`,
  ),
].join("\n");

function chooseFile(person, label, text) {
  const file = { name: "grades.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  return person.page.getByLabel(label).setInputFiles(file);
}

/** A finished class of one round, with a student for each answer. */
async function lesson(server, host, name, answers, settings) {
  const { game } = await host.ask(
    { type: "host", name, rounds: 1, ask: QUESTION, ...settings },
    "table",
  );
  const students = await Promise.all(
    answers.map((answer) => joinAll(server, name, ["Ana"], answer)),
  );
  await play(host, students.flat(), [answers.map(() => 33)]);
  return game;
}

/** `table`, or why a student with that answer is refused. */
async function tryToJoin(server, answer) {
  const student = await Peer.named(server, "Ana");
  const reply = student.ask({ type: "join", name: "econ", answer }, "table");
  return reply.then(
    ({ type }) => type,
    ({ message }) => message,
  );
}

test("the list has every class, running ones first, and opens another like one", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "homework", { until_ms: Date.now() + 86400000 });
  await lesson(server, peer, "seminar", ["1"], { group_size: 7 });
  await lesson(server, peer, "lecture", ["1"]);
  const host = await inBrowser(server, peer, "/host", PHONE);
  const rows = host.page.locator(".classes li");
  await host.sees("lecture");
  assert.match(
    (await rows.allInnerTexts()).join(),
    /homework Running.*Deadline.*lecture.*seminar/s,
  );
  await host.checkScreen();

  await host.presses("More for seminar");
  await host.button("Open another like this").waitFor();
  await host.checkScreen();
  await host.presses("Open another like this");
  await host.page.waitForURL(/another/);
  await host.page.locator("input[value='7']").waitFor({ state: "attached" });
  assert.equal(await host.page.getByLabel("A question for each student").inputValue(), QUESTION);
  await host.page.goBack();
  await host.page.getByRole("button", { name: /^lecture/ }).click();
  await host.sees("Round 1: the target was 22");
  await host.page.goBack();
  await host.sees("Your classes");
});

test("over a hundred classes are paged and searched", async (t) => {
  const server = await Server.start(t);
  const peer = await Peer.named(server, "Host");
  for (let week = 1; week <= 105; week++) await lesson(server, peer, `week ${week}`, ["1"]);
  const host = await inBrowser(server, peer, "/host");
  await host.sees("1–100 of 105");
  await host.presses("Next");
  await host.sees("101–105 of 105");
  await host.sees(/^week 1$/);
  await host.fills("Search by name", "WEEK 10");
  await host.sees(/^week 10$/);
  assert.equal(await host.page.locator(".classes li").count(), 7);
  await host.fills("Search by name", "maths");
  await host.sees("No class has that in its name");
});

test("deleting a class asks first", async (t) => {
  const server = await Server.start(t);
  const peer = await Peer.named(server, "Host");
  await lesson(server, peer, "kept", ["1"]);
  await lesson(server, peer, "first", ["1"]);
  const game = await lesson(server, peer, "second", ["1"]);
  const host = await inBrowser(server, peer, `/host/${game}?debrief`);
  await host.presses("Save");
  await host.presses("Delete this class");
  await host.presses("Delete for good");
  await host.sees("second has been deleted");

  for (const [name, choice] of [
    ["kept", "Cancel"],
    ["first", "Delete for good"],
  ]) {
    await host.presses(`More for ${name}`);
    await host.presses("Delete this class");
    await host.sees(`All of ${name} goes`);
    await host.presses(choice);
  }
  await host.button("More for first").waitFor({ state: "hidden" });
  await host.page.reload();
  await host.sees("kept");
  assert.equal(await host.page.locator(".classes li").count(), 1);
});

test("a class list is pasted, or taken from a column of a file of 10,000", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "econ", { ask: QUESTION });
  const host = await inBrowser(server, peer, `/host/${peer.game}`);
  await host.presses("More");
  await host.presses("Class list");
  await host.fills("Or paste the list", "00123\n456\n");
  await host.presses("Use this list");
  await host.sees("The list has 2 entries");
  assert.equal(await tryToJoin(server, "#123"), "table");
  assert.match(await tryToJoin(server, "789"), /not on the host's list/);

  await chooseFile(host, "Choose a file", "");
  await host.sees("no students");
  await chooseFile(host, "Choose a file", GRADEBOOK);
  await host.sees("It is the column “SIS User ID”");
  await host.sees("The list has 10,000 entries");
  assert.equal(await tryToJoin(server, "789"), "table");

  const unclear = "Seat,Card\nA1,X9\nA2,X8\nA3,X7\n";
  await chooseFile(host, "Choose a file", unclear);
  await host.sees("Which column");
  await host.checkScreen();
  await host.page.getByRole("button", { name: /Such as: X9/ }).click();
  await host.sees("The list has 3 entries");
  await chooseFile(host, "Choose a file", unclear);
  await host.sees("Which column");
  await host.presses("Remove the list");
  await host.sees("There is no list now");
  assert.equal(await tryToJoin(server, "Mickey"), "table");
});

test("credit comes as the term's sheet, and in a gradebook of 10,000", async (t) => {
  const server = await Server.start(t);
  const peer = await Peer.named(server, "Host");
  await lesson(server, peer, "monday", ["1", "0009999", "Mickey"]);
  await lesson(server, peer, "friday", ["#01"]);
  await lesson(server, peer, "rehearsal", ["2"]);
  const host = await inBrowser(server, peer, "/host");
  await host.presses("Credit");
  const rehearsal = host.page.getByRole("checkbox", { name: "rehearsal" });
  const place = await rehearsal.boundingBox();
  assert(await host.button("Get the term’s sheet").isDisabled());
  await host.presses("Select these");
  await rehearsal.click();
  await host.sees("2 classes chosen");
  assert.deepEqual(await rehearsal.boundingBox(), place);
  const sheet = unzipped(await host.downloads("Get the term’s sheet"));
  assert.match(sheet, /monday.*friday/s);
  assert.doesNotMatch(sheet, /rehearsal/);

  await host.text("Working on the file").waitFor({ state: "hidden" });
  const download = host.page.waitForEvent("download");
  await chooseFile(host, "Fill in my gradebook", GRADEBOOK);
  const path = join(newFolder(), "import.csv");
  await (await download).saveAs(path);
  const lines = readFileSync(path, "utf8").trim().split(/\r?\n/);
  assert.equal(lines.length, 2 + 10000);
  assert.match(lines[0], /Section,Parlor$/);
  assert.deepEqual(
    [lines[2], lines[3]],
    ['"Müller, 0",50000,0000001,m0,A,2', '"Müller, 1",50001,0000002,m1,A,0'],
  );
  await host.sees("2 students were found");
  await host.sees("1 answer matches nobody");
  await host.sees("Mickey");
  await host.checkScreen();
});
