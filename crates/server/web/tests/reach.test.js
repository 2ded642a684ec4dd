// Whatever the phone, its language and the network, a student gets in.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { readLanguages } from "../tools/catalogue.js";
import { features } from "../tools/old-browsers.js";
import {
  closeBrowser,
  device,
  openClass,
  Person,
  PHONE,
  PROJECTOR,
  studentAt,
} from "./support/browser.js";
import { classOn, joinAll, numbered, pickAll } from "./support/crowd.js";
import { Server } from "./support/programs.js";
import { caddy, nginx, PROXY_URL, serverBehind } from "./support/proxies.js";
import { wifiTo } from "./support/wifi.js";

after(closeBrowser);

const languages = readLanguages();

test("a first visit takes at most 24 KB and 6 requests, in every language", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ", { decimals: true });
  const others = await joinAll(server, "econ", numbered(120));
  const visits = [];
  for (const { code, direction, sentences } of languages) {
    const wifi = await wifiTo(server);
    const phone = await device(t, { ...PHONE, locale: `${code}-AQ` });
    const student = await Person.at(`${wifi.url}/join/econ`, phone);
    await student.fills(sentences["join.name"], "Ana");
    await student.presses(sentences["join.join"]);
    await student.sees(sentences["student.waitForStart"]);
    assert.equal(await student.page.locator("html").getAttribute("dir"), direction);
    visits.push({ code, sentences, wifi, student, joining: wifi.downloaded });
  }
  // What a phone gets while the others join is no part of its visit.
  for (const visit of visits) visit.wifi.downloaded = visit.joining;
  host.send({ type: "next" });
  await pickAll(
    others,
    others.map((_, index) => index % 101),
  );
  for (const { student } of visits) await student.page.locator("[name=pick]").fill("30");
  for (const { student, sentences } of visits) await student.presses(sentences["pick.send"]);

  for (const { code, wifi, student } of visits) {
    await student.page.locator(".chart").waitFor();
    const figures = `${code}: ${wifi.downloaded} bytes in ${wifi.requests.length} requests`;
    t.diagnostic(figures);
    assert(wifi.downloaded <= 24 * 1024 && wifi.requests.length <= 6, figures);
  }
});

test("numbers are written as the browser's region writes them", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ", { decimals: true });
  await joinAll(server, "econ", numbered(1));
  await host.ask({ type: "next" }, "round");
  const { sentences } = languages.find(({ code }) => code === "es");
  for (const [locale, shown] of Object.entries({ "es-MX": "22.5", "es-ES": "22,5" })) {
    const student = await Person.at(`${server.url}/join/econ`, await device(t, { locale }));
    await student.fills(sentences["join.name"], "Ana");
    await student.presses(sentences["join.join"]);
    await student.fills(sentences["pick.label"], "22.5");
    await student.presses(sentences["pick.send"]);
    await student.sees(shown);
  }
});

test("a chosen language is taken up in place, and kept", async (t) => {
  const server = await Server.start(t);
  await classOn(server, "econ");
  const ana = await Person.at(
    `${server.url}/join/econ`,
    await device(t, { ...PHONE, locale: "fi" }),
  );
  await ana.fills("Your name", "Ana");
  for (const { code, sentences } of languages.toReversed()) {
    await ana.page.getByRole("combobox").selectOption(code);
    await ana.page.locator(`html[lang=${code}]`).waitFor();
    assert.equal(await ana.page.getByLabel(sentences["join.name"]).inputValue(), "Ana");
  }
  await ana.checkScreen();
  await ana.page.reload();
  await ana.sees(languages[0].sentences["join.title"]);
});

for (const hangs of ["before", "after"]) {
  test(`a WebSocket that hangs ${hangs} its greeting gives way to requests`, async (t) => {
    const server = await Server.start(t);
    const host = await classOn(server, "econ");
    const wifi = await wifiTo(server, { hangs });
    const ana = await studentAt(`${wifi.url}/join/econ`, await device(t), "Ana");
    host.send({ type: "next" });
    await ana.picks(7);
    await ana.sees("You won!");
    await ana.page.reload();
    await ana.sees("You won!");
    assert.equal(wifi.requests.filter((path) => path === "/ws").length, 1);
    assert.equal((await host.ask({ type: "students" }, "students")).total, 1);
  });
}

for (const [name, startProxy] of Object.entries({ Caddy: caddy, nginx })) {
  test(`a lesson runs behind ${name} with no WebSocket`, async (t) => {
    const server = await serverBehind(t, startProxy);
    const [laptop, phone] = [await device(t, PROJECTOR), await device(t)];
    if (name === "Caddy") {
      for (const context of [laptop, phone]) await context.routeWebSocket("**/ws", () => {});
    }
    const file = readFileSync(join(server.folder, "host-link.html"), "utf8");
    const [link, key] = /http:[^"#]+#([\w-]+)/.exec(file);
    const host = await Person.at(link, laptop);
    await openClass(host, "econ");
    assert(!host.page.url().includes(key));

    const ana = await studentAt(await host.scan(), phone, "Ana");
    assert.equal(ana.page.url(), `${PROXY_URL}/join/econ`);
    await host.steps("Start round 1");
    await ana.page.getByLabel("Your pick").waitFor();
    await server.program.kill();
    await ana.sees("Reconnecting");
    await server.run();
    await ana.picks(7);
    await ana.sees("You won!");
    await host.sees("won with 7");
  });
}

/** Runs in the page. */
function takeAway(lacking) {
  for (const { owner, name, isStatic } of lacking) {
    const holder = owner ? window[owner] : window;
    for (const object of [holder, !isStatic && holder?.prototype, owner === "Window" && window]) {
      if (object) delete object[name];
    }
  }
}

test("a lesson runs without what iOS 14 and Chrome 80 lack, and an older browser is told", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ", { ask: "Number", decimals: true, reasons: true });
  const others = await joinAll(server, "econ", ["Ben"], "2");
  const phone = await device(t);
  // Playwright's own scripts need the arrays of big integers.
  const lacking = features.filter(
    ({ name, isSupported }) => !isSupported && !/^Big.*Array$/.test(name),
  );
  await phone.addInitScript(takeAway, lacking);
  const ana = await studentAt(`${server.url}/join/econ`, phone, "Ana", "1");
  await ana.presses("Change");
  await ana.presses("Save");
  host.send({ type: "configure", chat: true });
  host.send({ type: "next" });
  await pickAll(others, [7]);
  await ana.picks(7);
  // With `Intl.ListFormat` there would be an "and".
  await ana.sees(/Won by (Ana, Ben|Ben, Ana)/);
  await host.ask({ type: "end" }, "game_over");
  await ana.presses("See the whole lesson");
  await ana.sees(/Level 1/);

  await phone.addInitScript(takeAway, [{ name: "BigInt" }]);
  await ana.page.reload();
  await ana.sees("Parlor cannot run in this browser.");
});
