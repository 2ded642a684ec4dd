import assert from "node:assert/strict";
import { test } from "node:test";
import { classOn, joinAll, pickAll } from "./support/crowd.js";
import { firefox, until, webkit } from "./support/engines.js";
import { Server } from "./support/programs.js";
import { wifiTo } from "./support/wifi.js";

const button = (label) => `//button[starts-with(., "${label}")][not(@aria-disabled="true")]`;

function sees(window, text) {
  return until(text, async () => {
    const shown = await window.run("document.getElementById('app').textContent");
    assert(shown.includes(text), `The page has: ${shown}`);
    return true;
  });
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`a lesson runs in ${name}, through a refresh and a restart`, async (t) => {
    const server = await Server.start(t);
    const open = await launch(t);
    const host = await open(`${server.url}/host`);
    await host.click(button("Open the class"));
    await sees(host, "/join/");
    const link = await host.run("document.querySelector('.address').textContent");

    const ana = await open(`http://${link}`);
    await ana.type("//input[@name='nickname']", "Ana");
    await ana.click(button("Join"));
    await sees(host, "Ana");
    const others = await joinAll(server, link.split("/").at(-1), ["Ben"]);
    await host.click(button("Start round 1"));
    await pickAll(others, [60]);
    await server.program.kill();
    await server.run();
    await ana.type("//input[@name='pick']", "30");
    await ana.click(button("Send"));
    await sees(ana, "You won!");
    await ana.reload();
    await sees(ana, "The figures of 2 picks");

    await sees(host, "Ana won with 30");
    const bars = "[...document.querySelectorAll('.bar')].map((bar) => bar.getBBox().height > 20)";
    assert.deepEqual(await host.run(bars), [true, true]);
    await host.click(button("End class"));
    await host.click(button("End the class"));
    await host.click(button("Beside others"));
    await sees(host, "Financial Times");
    await sees(ana, "The class is over");
  });

  test(`${name} gets past a hanging WebSocket, and back in when its storage is lost`, async (t) => {
    const server = await Server.start(t);
    const host = await classOn(server, "econ", { ask: "Number", decimals: true });
    const wifi = await wifiTo(server, { hangs: "before" });
    const open = await launch(t);
    const ana = await open(`${wifi.url}/join/econ`);
    const joins = async () => {
      await ana.type("//input[@name='nickname']", "Ana Maria");
      await ana.type("//input[@name='answer']", "123");
      await ana.click(button("Join"));
    };
    await joins();
    await sees(ana, "You’re in");
    const others = await joinAll(server, "econ", ["Ben"], "456");
    host.send({ type: "next" });
    await sees(ana, "Your pick");

    await ana.run("[localStorage.clear(), sessionStorage.clear()]");
    await ana.reload();
    while ((await host.next("progress")).away !== 1);
    await joins();
    await ana.type("//input[@name='pick']", "22,5");
    await ana.click(button("Send"));
    await pickAll(others, [90]);
    await sees(ana, "You won!");
  });
}
