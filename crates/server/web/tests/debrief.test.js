import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { closeBrowser, device, hostOf, openClass, Person, studentAt } from "./support/browser.js";
import { joinAll, numbered, pickAll } from "./support/crowd.js";
import { newFolder, onPath, Server } from "./support/programs.js";

after(closeBrowser);

async function playRounds(host, students, rounds) {
  for (const [index, picks] of rounds.entries()) {
    await host.steps(`Start round ${index + 1}`);
    await pickAll(students, picks);
  }
}

test("the debrief steps through a lesson, and its charts and data are taken away", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ", { rounds: 2 });
  const ana = await studentAt(`${server.url}/join/econ`, await device(t), "Ana");
  const others = await joinAll(server, "econ", ["Ben", "Cy"]);
  for (const [round, own, picks] of [
    [1, 22, [33, 50]],
    [2, 1, [2, 3]],
  ]) {
    await host.steps(`Start round ${round}`);
    await ana.picks(own);
    await pickAll(others, picks);
  }
  await host.steps("Debrief");

  const slides = [
    ["Round 1: the target was 23.33", "33% nearest"],
    ["Round 2: the target was 1.33", "Level 0 picks 35"],
    ["2 rounds side by side", "Average 2 · target 1.33"],
    ["The average went from 35 to 2", "Equilibrium"],
    ["The first average, beside others", "Financial Times"],
    ["By round, beside others", "Unraveling in Guessing Games"],
  ];
  for (const texts of slides) {
    for (const text of texts) await host.sees(text);
    await host.checkScreen();
    await host.page.keyboard.press("PageDown");
  }
  await host.presses("Figures");
  await host.page.getByRole("cell", { name: "39.7" }).waitFor();
  await host.checkScreen();
  await host.presses("Close");
  await host.presses("All rounds");
  await host.sees("2 rounds side by side");
  // Keys that come before the next frame all count.
  await host.page.evaluate(() => {
    for (const key of ["PageDown", "PageDown", "PageUp"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await host.sees("The average went from 35 to 2");
  await host.page.reload();
  await host.sees("The average went from 35 to 2");

  await host.page.emulateMedia({ colorScheme: "dark" });
  await host.presses("Save");
  const svg = readFileSync(await host.downloads("SVG"), "utf8");
  assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  assert.match(svg, /class="sheet"[^>]* fill="rgb\(255, 255, 255\)"/, "white even in dark mode");
  assert.match(svg, /The average went from 35 to 2/);
  const png = readFileSync(await host.downloads("PNG"));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 1920]);
  const csv = readFileSync(await host.downloads("CSV"), "utf8");
  assert.equal(csv.trim().split("\n").length, 1 + 6);
  await host.checkScreen();

  const pdf = join(newFolder(), "debrief.pdf");
  await host.page.pdf({ path: pdf });
  const printed = execFileSync(onPath("pdftotext"), [pdf, "-"], { encoding: "utf8" });
  for (const [title] of slides) assert(printed.includes(title), title);
  assert.doesNotMatch(printed, /Workbook/);

  await ana.presses("See the whole lesson");
  await ana.presses("Trend");
  await ana.sees(/^You$/);
  await ana.checkScreen();
  await ana.presses("Save");
  await ana.sees("PNG");
  assert.doesNotMatch(await ana.reads(), /Workbook|CSV|Ben|Cy/);
});

test("a large class's files come whole, and it is compared after a restart", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "monday", { rounds: 3 });
  const monday = await joinAll(server, "monday", numbered(600));
  await playRounds(
    host,
    monday,
    [45, 30, 15].map((pick) => monday.map(() => pick)),
  );
  await host.steps("Debrief");
  await host.presses("Save");
  const csv = readFileSync(await host.downloads("CSV"), "utf8");
  assert(csv.length > 96 * 1024, "it comes in several parts");
  assert.equal(csv.trim().split("\n").length, 1 + 3 * 600);
  const workbook = await host.downloads("Workbook (.xlsx)");
  assert.match(workbook, /\.xlsx$/);
  const parts = execFileSync(onPath("unzip"), ["-t", workbook], { encoding: "utf8" });
  assert.equal(parts.match(/worksheets\/sheet\d\.xml +OK/g).length, 3);
  await host.presses("Close");
  await host.presses("Done");

  await openClass(host, "friday", { rounds: 1 });
  await playRounds(host, await joinAll(server, "friday", ["Ana"]), [[60]]);
  await host.sees("The class is over");
  await host.page.close();
  await server.program.kill();
  await server.run();

  const later = await Person.at(`${server.url}/host`, host.page.context());
  await later.sees("Your earlier classes");
  await later.checkScreen();
  await later.page.getByRole("button", { name: "friday" }).click();
  await later.presses("Compare");
  await later.checkScreen();
  await later.page.getByRole("button", { name: "monday" }).click();
  await later.sees(/^monday, /);
  await later.presses("Figures");
  await later.page.getByRole("row", { name: "1 45 60" }).waitFor();
});

test("a round without picks has a debrief, and other rules have no published results", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const students = await joinAll(server, "econ", ["Ana"]);
  await host.presses("Rule");
  await host.page.getByLabel("Statistic").selectOption("median");
  await host.presses("Use this rule");
  await host.steps("Start round 1");
  await students[0].next("round");
  await host.steps("Close the round");
  await host.sees("Nobody picked");
  await host.steps("Start round 2");
  await pickAll(students, [0]);
  await host.sees("Ana won with 0");
  await host.presses("More");
  await host.presses("Debrief so far");
  for (const part of ["Rounds", "All rounds", "Trend"]) {
    await host.presses(part);
    await host.page
      .getByRole("button", { name: part, exact: true })
      .and(host.page.locator("[aria-current]"))
      .waitFor();
    assert.doesNotMatch(await host.page.content(), /NaN|Infinity|undefined/);
  }
  assert.equal(await host.button("Beside others").count(), 0);
  await host.presses("Back to the class");
  await host.sees("Start round 3");
});
