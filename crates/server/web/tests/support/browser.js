// People at Chromium. They find things by role and label, as a screen reader would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { newFolder, onPath, PATIENCE_MS } from "./programs.js";

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };
export const PROJECTOR = { viewport: { width: 1024, height: 768 } };

const SHOWN = "#app, #dialog, #toasts";

let launched;

export async function closeBrowser() {
  await (await launched)?.close();
  launched = undefined;
}

/** A browser profile of its own. A script's error or a breach of the CSP in it fails the test. */
export async function device(t, options = PHONE) {
  launched ??= chromium.launch({
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu"],
  });
  const context = await (await launched).newContext({
    reducedMotion: "reduce",
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export class Person {
  constructor(page) {
    this.page = page;
  }

  static async at(url, context) {
    const person = new Person(await context.newPage());
    await person.page.goto(url);
    return person;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  presses(name) {
    return this.button(name).last().click();
  }

  fills(label, text) {
    return this.page.getByLabel(label).fill(text);
  }

  /** What only the live region says does not count. */
  text(text) {
    return this.page.locator(SHOWN).getByText(text).filter({ visible: true }).first();
  }

  async sees(text) {
    await this.text(text)
      .waitFor()
      .catch(async () => assert.fail(`${text} never came in:\n${await this.reads()}`));
  }

  hears(text) {
    return this.page.locator("#news").getByText(text).waitFor();
  }

  async reads() {
    return (await this.page.locator(SHOWN).allInnerTexts()).join("\n");
  }

  isRefused(text) {
    return this.page.getByRole("alert").getByText(text).waitFor();
  }

  /** What the page has copied, as another program would get it. */
  async pastes() {
    await this.sees("Copied.");
    const notes = await this.page.context().newPage();
    await notes.setContent("<input>");
    await notes.locator("input").press("ControlOrMeta+V");
    const text = await notes.locator("input").inputValue();
    await notes.close();
    return text;
  }

  async picks(text) {
    await this.fills("Your pick", String(text));
    await this.presses("Send");
  }

  /** The host's next step, by a key of a presenter's clicker. */
  async steps(label, key = "PageDown") {
    // A dialog that is closing has the focus until the next frame.
    await this.page.locator("dialog").waitFor({ state: "detached" });
    await this.page.getByRole("button", { name: label, disabled: false }).waitFor();
    await this.page.keyboard.press(key);
  }

  async downloads(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.presses(name)]);
    const path = join(newFolder(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** What a phone's camera would read from this screen. */
  async scan() {
    await this.page.getByRole("img", { name: "QR code" }).first().scrollIntoViewIfNeeded();
    const path = join(newFolder(), "screen.png");
    await this.page.screenshot({ path });
    const options = { encoding: "utf8", stdio: "pipe" };
    return execFileSync(onPath("zbarimg"), ["--quiet", "--raw", "--nodbus", path], options).trim();
  }

  /** No violation that axe knows of, in light or dark; nothing too small to tap; no overflow. */
  async checkScreen() {
    const { page } = this;
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      const axe = new AxeBuilder({ page }).setLegacyMode();
      if (colorScheme === "dark") axe.withRules("color-contrast");
      const { violations } = await axe.analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      assert.deepEqual(found, [], `${await page.title()}, ${colorScheme}`);
    }
    assert.deepEqual(await page.evaluate(layoutFaults), [], await page.title());
  }
}

function layoutFaults() {
  const { scrollWidth, scrollHeight, classList } = document.documentElement;
  const faults = [];
  if (scrollWidth > innerWidth) faults.push("scrolls sideways");
  const isProjected = classList.contains("projected") && innerWidth >= 1024;
  if (isProjected && scrollHeight > innerHeight) faults.push("the wall scrolls");
  for (const control of document.querySelectorAll("button, .button, select, input, summary")) {
    const { width, height, bottom } = (control.closest("label") ?? control).getBoundingClientRect();
    if (width > 0 && Math.min(width, height) < 47.5) faults.push(`small: ${control.outerHTML}`);
    const isOnWall = isProjected && !control.closest("dialog");
    if (isOnWall && bottom > innerHeight) faults.push(`off the wall: ${control.outerHTML}`);
  }
  return faults;
}

export async function hostOf(server, name, { rounds, question, options = PROJECTOR } = {}) {
  const host = await Person.at(`${server.url}/host`, await device(server.t, options));
  await openClass(host, name, { rounds, question });
  return host;
}

export async function openClass(host, name, { rounds, question } = {}) {
  await host.fills("Name of the class", name);
  if (rounds || question) await host.text("Options").click();
  if (rounds) await host.fills(/^Rounds$/, String(rounds));
  if (question) await host.fills("A question for each student", question);
  await host.presses("Open the class");
  await host.sees("Waiting for students");
}

export async function studentAt(url, context, nickname, answer) {
  const student = await Person.at(url, context);
  await student.fills(/^(Your|Or another) name$/, nickname);
  if (answer) await student.page.locator("[name=answer]").fill(answer);
  await student.presses("Join");
  await student.button(nickname).waitFor();
  await student.sees(/You’re in|Your pick/);
  return student;
}

export async function inLobby(server, nickname, options = PHONE) {
  const player = await Person.at(server.url, await device(server.t, options));
  await player.fills("Your name", nickname);
  await player.presses("Enter");
  await player.sees("Lobby");
  return player;
}
