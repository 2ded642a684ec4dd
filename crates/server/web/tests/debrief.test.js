import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { closeBrowser, device, Person, PHONE } from "./support/browser.js";
import { classOn, joinAll, numbered, Peer, pickAll } from "./support/crowd.js";
import { newFolder, onPath, Server } from "./support/programs.js";
import { inBrowser, play, unzipped } from "./support/records.js";

after(closeBrowser);

const debriefOf = (server, host, slide = "") =>
  inBrowser(server, host, `/host/${host.game}?debrief=${slide}`);

/** A finished class of Ana, Ben and Cy, or of as many students as there are picks. */
async function finished(server, rounds, settings) {
  const host = await classOn(server, "econ", { rounds: rounds.length, ...settings });
  const { length } = rounds[0];
  const students = await joinAll(
    server,
    "econ",
    length > 3 ? numbered(length) : ["Ana", "Ben", "Cy"],
  );
  await play(host, students, rounds);
  return { host, students };
}

async function saves(person, format) {
  await person.presses("Save");
  return readFileSync(await person.downloads(format));
}

/** The labels of a saved chart that reach beyond it. */
async function cutOff(person, svg) {
  const page = await person.page.context().newPage();
  await page.setContent(`<body style="margin: 0">${svg}`);
  return page.locator("text").evaluateAll((labels) => {
    const isOutside = ({ left, right, bottom }) => left < 0 || right > 960 || bottom > 540;
    return labels.filter((it) => isOutside(it.getBoundingClientRect())).map((it) => it.textContent);
  });
}

test("the debrief steps through a class, and its charts are taken away", async (t) => {
  const server = await Server.start(t);
  const rounds = [
    [22.5, 33, 5.325],
    [1, 2, 3],
  ];
  const host = await debriefOf(server, (await finished(server, rounds, { decimals: true })).host);

  // The first average is 20.275, which is a little less in binary.
  const slides = [
    ["Round 1: the target was 13.52", "The average was 20.28"],
    ["Round 2: the target was 1.33", "Level 0 picks 20.28"],
    ["2 rounds side by side", "Average 2 · target 1.33"],
    ["The average went from 20.28 to 2", "Equilibrium"],
    ["The first average, beside others", "Financial Times, about 1,500 readers"],
    ["The average pick by round, beside others", "Unraveling in Guessing Games"],
  ];
  for (const texts of slides) {
    for (const text of texts) await host.sees(text);
    await host.checkScreen();
    await host.page.keyboard.press("Space");
  }
  await host.presses("Figures");
  await host.page.getByRole("row", { name: "Nagel’s sitting 1 39.7 28.6" }).waitFor();
  await host.checkScreen();
  await host.presses("Close");

  await host.presses("Rounds");
  await host.sees("Round 1: the target");
  assert.match(await host.downloads("Workbook"), /econ-game\d+\.xlsx$/);
  await host.sees("press Keep");
  await host.page.keyboard.press("Space");
  await host.sees("Round 2: the target");
  // Keys that come before the next frame all count.
  await host.page.evaluate(() => {
    for (const key of ["PageDown", "PageDown", "PageDown", "PageUp"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await host.sees("The average went from");
  await host.page.reload();
  await host.sees("The average went from");

  await host.page.emulateMedia({ colorScheme: "dark" });
  const svg = String(await saves(host, "SVG"));
  assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.match(svg, /class="sheet"[^>]* fill="rgb\(255, 255, 255\)"/, "white even in dark mode");
  const png = await saves(host, "PNG");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 1920]);

  const pdf = join(newFolder(), "debrief.pdf");
  await host.page.pdf({ path: pdf });
  const printed = execFileSync(onPath("pdftotext"), [pdf, "-"], { encoding: "utf8" });
  for (const [title] of slides) assert(printed.includes(title), title);
  assert.doesNotMatch(printed, /Workbook/);
});

test("a phone's debrief has its own picks and none of the host's tools, and Back leaves it", async (t) => {
  const server = await Server.start(t);
  const { host, students } = await finished(server, [
    [22, 33, 90],
    [7, 2, 3],
  ]);
  const ana = await inBrowser(server, students[0], `/class/${host.game}`, PHONE);
  await ana.presses("See the whole lesson");
  await ana.sees("Level 0 picks 50");
  await ana.sees("Each bar joins five numbers");
  await ana.checkScreen();
  await ana.presses("All rounds");
  for (const label of ["You: 22", "You: 7", /^100$/]) await ana.sees(label);
  await ana.checkScreen();
  await ana.presses("Save");
  await ana.sees("PNG");
  assert.doesNotMatch(await ana.reads(), /Workbook|CSV|Delete|Students|Ben|Cy/);
  await ana.page.goBack();
  await ana.sees("The class is over");
});

test("the debrief so far follows the class to its end, and marks a reopened round", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "econ", { rounds: 3, statistic: "median" });
  const students = await joinAll(server, "econ", ["Ana"]);
  await peer.ask({ type: "next" }, "round");
  await peer.ask({ type: "close" }, "class_result");
  await students[0].next("class_result");
  await play(peer, students, [[0]]);
  await peer.ask({ type: "reopen" }, "round");
  await peer.ask({ type: "close" }, "class_result");
  await students[0].next("round");
  await peer.ask({ type: "next" }, "round");

  const host = await debriefOf(server, peer);
  for (const text of [
    "Nobody picked in round 1",
    "This round was reopened",
    "2 rounds side by side",
  ]) {
    await host.sees(text);
    assert.doesNotMatch(await host.page.locator("#app").innerHTML(), /NaN|Infinity|undefined/);
    if (!text.includes("side")) await host.presses("Next");
  }
  await host.sees("Round 2*");
  await host.button("Back to the class").waitFor();
  await pickAll(students, [30]);
  await host.sees("3 rounds side by side");
  await host.button("Done").waitFor();
  assert.equal(await host.button("Beside others").count(), 0, "nothing is published on medians");
});

for (const groupCount of [2, 150]) {
  test(`${groupCount} groups are told apart, and each has a line beside Nagel's`, async (t) => {
    const server = await Server.start(t);
    const picks = (scale) =>
      Array.from({ length: 2 * groupCount }, (_, at) => ((at * 37) % 101) / scale);
    const settings = { group_size: 2, decimals: true };
    const host = await debriefOf(
      server,
      (await finished(server, [picks(1), picks(2)], settings)).host,
    );
    await host.sees("Each group had its own target");
    await host.presses("Next");
    await host.sees("Round 1: how the groups differ");
    const marks = host.page.locator(groupCount === 2 ? "rect.bar" : "circle.point");
    await marks.first().waitFor();
    assert.equal(await marks.count(), groupCount);
    await host.checkScreen();
    await host.presses("Beside others");
    await host.presses("Next");
    await host.sees("Nagel’s sittings");
    // The legend has one more of each.
    assert.equal(await host.page.locator(".series.group").count(), groupCount + 1);
    assert.equal(await host.page.locator(".series.published").count(), 4 + 1);
  });
}

test("a saved comparison names its quantity, has values on both lines, and wraps its text", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "monday", { rounds: 4 });
  await play(peer, await joinAll(server, "monday", ["Ana"]), [[45], [31], [17], [9]]);
  const { game } = await peer.ask({ type: "host", name: "friday", rounds: 4 }, "table");
  const students = await joinAll(server, "friday", ["Ben"]);
  for (const [index, pick] of [61, 53, 47, 41].entries()) {
    await peer.ask({ type: "next", fraction: [17 + index, 100], statistic: "maximum" }, "round");
    await pickAll(students, [pick]);
    await peer.next("class_result");
  }

  const host = await inBrowser(server, peer, `/host/${game}?debrief`);
  await host.presses("Compare");
  await host.sees("monday");
  await host.checkScreen();
  await host.page.getByRole("button", { name: "monday" }).click();
  await host.sees(/^monday, /);
  const svg = String(await saves(host, "SVG"));
  for (const label of ["Average pick", 45, 31, 17, 9, 61, 53, 47, 41]) {
    assert(svg.includes(`>${label}</text>`), String(label));
  }
  assert.match(svg, /20\/100/);
  assert.deepEqual(await cutOff(host, svg), []);
});

test("reasons are read on a second device, and only chosen ones reach the projector", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "econ", { rounds: 1, reasons: true });
  const { links } = await peer.ask({ type: "invite", game: peer.game }, "invitation");
  const students = await joinAll(server, "econ", ["Ana", "Ben", "Cy"]);
  await play(peer, students, [[90, 22, 33]]);
  const reasons = ["Something rude", "Two steps <b>ahead</b>", "Two thirds of 50"];
  for (const [index, text] of reasons.entries()) {
    await students[index].ask({ type: "reason", round: 1, text }, "reasoned");
  }
  const projector = await debriefOf(server, peer);
  await projector.presses("Reasons");
  await projector.sees("If this screen is on the projector");
  assert.doesNotMatch(await projector.reads(), /rude|steps|thirds/);
  await projector.presses("Close");

  const phone = await Person.at(links[0].url, await device(t));
  await phone.presses("Debrief");
  await phone.presses("Reasons");
  await phone.presses("Show the reasons on this screen");
  await phone.sees("3 reasons");
  assert.match(await phone.reads(), /22 Two steps <b>ahead.*33 Two thirds.*90 Something rude/s);
  await phone.checkScreen();
  await phone.page.locator(".bar-area").first().click();
  await phone.sees(/^1 reason$/);
  assert.equal(await phone.page.getByLabel("From", { exact: true }).inputValue(), "20");
  await phone.presses("Put on the wall");
  await projector.sees("Two steps <b>ahead</b>");
  assert.doesNotMatch(await projector.reads(), /rude|thirds|Ben/);
  await projector.checkScreen();

  await phone.presses("Take off the wall");
  await projector.text("Two steps").waitFor({ state: "hidden" });
  await phone.presses("Put on the wall");
  await projector.sees("Two steps");
  await phone.presses("Close");
  await phone.presses("Students");
  await phone.page.getByRole("checkbox", { name: "Ben" }).check();
  await phone.presses("Erase…");
  await phone.presses("Erase from this class");
  await projector.text("Two steps").waitFor({ state: "hidden" });
  await projector.sees("There were 3 picks");
});

test("the data comes whole, and without names and answers if asked", async (t) => {
  const server = await Server.start(t);
  const peer = await classOn(server, "econ", { rounds: 3, ask: "Number" });
  const join = async (nickname, index) => {
    const student = await Peer.named(server, nickname);
    await student.ask({ type: "join", name: "econ", answer: `ID${index}` }, "table");
    return student;
  };
  const students = await Promise.all(numbered(500).map(join));
  await play(
    peer,
    students,
    [45, 30, 15].map((pick) => students.map(() => pick)),
  );

  const host = await debriefOf(server, peer);
  const csv = String(await saves(host, "CSV"));
  assert(csv.length > 96 * 1024, "it comes in several parts");
  assert.equal(csv.match(/Student\d+,.*ID\d+/g).length, 3 * 500);
  await host.presses("Save");
  await host.page.getByLabel("Without names and answers").check();
  await host.checkScreen();
  const workbook = unzipped(await host.downloads("Workbook (.xlsx)"));
  assert.match(workbook, /nearest_level_0/);
  assert.doesNotMatch(workbook, /Student\d|>ID\d/);
});
