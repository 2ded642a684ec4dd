// Firefox and WebKit, which Playwright cannot drive as Debian builds them. Each gives a function
// that opens a window: `{ run, click, type, reload }`, with elements named by XPath.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { newFolder, onPath, PATIENCE_MS, Program } from "./programs.js";

const POLL_MS = 100;
// The namespace is this test run's own, so the port is free.
const DRIVER_PORT = 4444;

/** Neither driver reports changes to a page, so they are looked for. */
export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MS;
  let failure = "";
  while (Date.now() < deadline) {
    const found = await check().catch((error) => {
      failure = error.message;
    });
    if (found) return found;
    await sleep(POLL_MS);
  }
  assert.fail(`Gave up on ${what}. ${failure}`);
}

export async function firefox(t) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    env: { ...process.env, HOME: newFolder() },
  });
  t.after(() => browser.close());
  return async (url) => {
    const page = await (await browser.createBrowserContext()).newPage();
    await page.goto(url);
    // A tab that is not in front is not drawn.
    const inFront = async (action) => {
      await page.bringToFront();
      return action();
    };
    const find = (xpath) => inFront(() => until(xpath, () => page.$(`xpath/${xpath}`)));
    return {
      run: (expression) => inFront(() => page.evaluate(expression)),
      click: async (xpath) => (await find(xpath)).click(),
      type: async (xpath, text) => (await find(xpath)).type(text),
      reload: () => page.reload(),
    };
  };
}

export async function webkit(t) {
  let session = "";
  const call = async (path, body, method = "POST") => {
    const url = `http://127.0.0.1:${DRIVER_PORT}${session}${path}`;
    const response = await fetch(url, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    assert(response.ok, value?.message);
    return value;
  };
  // Registered first, so that the browser is closed while its driver still runs.
  t.after(async () => {
    if (session) await call("", undefined, "DELETE");
    await display.kill("SIGTERM");
  });
  const display = new Program(t, onPath("Xvfb"), ["-displayfd", 1, "-screen", 0, "1280x1024x24"]);
  const env = { DISPLAY: `:${(await display.sees(/^(\d+)\n/m))[1]}` };
  new Program(t, onPath("WebKitWebDriver"), [`--port=${DRIVER_PORT}`], env);
  await until("WebKitWebDriver", () => call("/status", undefined, "GET"));
  session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;

  return async (url) => {
    const { handle } = await call("/window/new", { type: "window" });
    const inWindow = async (path, body = {}) => {
      await call("/window", { handle });
      return call(path, body);
    };
    const find = async (value) => {
      const element = await until(value, () => inWindow("/element", { using: "xpath", value }));
      return `/element/${Object.values(element)[0]}`;
    };
    await inWindow("/url", { url });
    return {
      run: (expression) => inWindow("/execute/sync", { script: `return ${expression}`, args: [] }),
      click: async (xpath) => inWindow(`${await find(xpath)}/click`),
      type: async (xpath, text) => inWindow(`${await find(xpath)}/value`, { text }),
      reload: () => inWindow("/refresh"),
    };
  };
}
