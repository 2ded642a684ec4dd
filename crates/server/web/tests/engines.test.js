import assert from "node:assert/strict";
import { test } from "node:test";
import { joinAll, pickAll } from "./support/crowd.js";
import { firefox, until, webkit } from "./support/engines.js";
import { Server } from "./support/programs.js";

const button = (label) => `//button[starts-with(., "${label}")][not(@aria-disabled="true")]`;

function sees(window, text) {
  const read = () => window.run("document.getElementById('app').textContent");
  return until(text, async () => (await read()).includes(text));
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
    await sees(ana, "Level 1");

    await sees(host, "Ana won with 30");
    await sees(host, "Level 1");
    const bars = "[...document.querySelectorAll('.bar')].map((bar) => bar.getBBox().height > 20)";
    assert.deepEqual(await host.run(bars), [true, true]);
    await host.click(button("End class"));
    await host.click(button("End the class"));
    await host.click(button("Beside others"));
    await sees(host, "Financial Times");
    await sees(ana, "The class is over");
  });
}
