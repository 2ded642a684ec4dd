// Reloads, breaks, tabs and wrong links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, hostOf, Person, studentAt } from "./support/browser.js";
import { classOn, joinAll, Peer, pickAll } from "./support/crowd.js";
import { Server } from "./support/programs.js";
import { wifiTo } from "./support/wifi.js";

after(closeBrowser);

/** Changes the server's messages on their way to a browser. */
function alterMessages(context, alter) {
  return context.routeWebSocket("**/ws", (page) => {
    page.connectToServer().onMessage((text) => page.send(JSON.stringify(alter(JSON.parse(text)))));
  });
}

test("a reload, Back and a killed server cost nobody a place, a pick or a keystroke", async (t) => {
  const server = await Server.start(t);
  const host = await hostOf(server, "econ");
  const link = `${server.url}/join/econ`;
  const ana = await studentAt(link, await device(t), "Ana");
  const ben = await studentAt(link, await device(t), "Ben");
  const screen = await Person.at(`${server.url}/watch/econ`, await device(t));
  await host.steps("Start round 1");
  await ana.picks(30);
  await ana.sees("Your pick is in");
  await ana.page.reload();
  await ana.hears("Your pick of 30 is in.");
  await ana.page.goto(`${server.url}/nowhere`);
  await ana.page.goBack();
  await ana.sees("Your pick is in");
  await host.page.reload();
  await host.sees("1 of 2");

  await ben.fills("Your pick", "6");
  await server.program.kill();
  await ben.sees("Reconnecting");
  await ben.checkScreen();
  await server.run();
  await ben.text("Reconnecting").waitFor({ state: "hidden" });
  await ben.page.keyboard.type("0\n");
  for (const person of [host, screen]) await person.sees("won with 30");
  await ben.sees("You came 2nd of 2.");
  await ana.page.reload();
  await ana.sees("You won!");
  assert.equal(await ben.page.evaluate(() => localStorage["parlor.pollUntil"]), "0");
});

test("a pick made on a dead network is sent later, or said to be too late", async (t) => {
  const server = await Server.start(t, { heartbeat: 1 });
  const host = await classOn(server, "econ");
  const others = await joinAll(server, "econ", ["Ben"]);
  const wifi = await wifiTo(server);
  const ana = await studentAt(`${wifi.url}/join/econ`, await device(t), "Ana");
  const pickInTheDark = async (value) => {
    host.send({ type: "next" });
    await ana.sees("Your pick, from 0 to 100");
    wifi.cut();
    await ana.picks(value);
    await ana.sees("Not confirmed yet");
    await pickAll(others, [90]);
  };

  await pickInTheDark(200);
  await ana.sees("Reconnecting");
  await ana.picks(20);
  wifi.restore();
  await ana.sees("You won!");
  assert.equal((await host.next("class_result")).pick_count, 2);

  await pickInTheDark(21);
  await host.ask({ type: "close" }, "class_result");
  wifi.restore();
  await ana.sees("Your pick of 21 came too late for round 2.");

  await pickInTheDark(22);
  assert.doesNotMatch(await ana.reads(), /too late/);
  await host.ask({ type: "end" }, "game_over");
  wifi.restore();
  await ana.sees("The class is over");
  await ana.sees("Your pick of 22 came too late for round 3.");
});

test("waking keeps a good socket, and takes nothing back from a newer tab", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  const wifi = await wifiTo(server);
  const phone = await device(t);
  await phone.clock.install();
  const ana = await studentAt(`${wifi.url}/join/econ`, phone, "Ana");
  await phone.clock.fastForward("10:00");
  await ana.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  host.send({ type: "next" });
  await ana.sees("Your pick, from 0 to 100");
  assert.equal(wifi.requests.filter((path) => path === "/ws").length, 1);

  wifi.cut();
  const elsewhere = await Person.at(`${server.url}/join/econ`, await device(t));
  const ticket = await ana.page.evaluate(() => JSON.parse(sessionStorage["parlor.player"]).ticket);
  await elsewhere.fills("Your name", ticket);
  await elsewhere.presses("Join");
  await elsewhere.sees("Your pick, from 0 to 100");
  wifi.restore();
  await ana.sees("You are in another window");
  await ana.checkScreen();
  await elsewhere.picks(5);
  await elsewhere.sees("You won!");
  await ana.presses("Continue here");
  await ana.sees("You won!");
  await elsewhere.sees("You are in another window");
});

test("a second student on one phone is asked who they are", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  const phone = await device(t);
  const link = `${server.url}/join/econ`;
  await (await studentAt(link, phone, "Ana")).page.close();
  const ben = await studentAt(link, phone, "Ben");
  const ana = await studentAt(link, phone, "Ana");
  await ben.page.reload();
  await ben.sees("You’re in, Ben");
  await ana.page.close();

  const again = await Person.at(link, phone);
  await again.button("Continue as Ben").waitFor();
  await again.checkScreen();
  assert.equal((await host.ask({ type: "students" }, "students")).total, 2);
});

test("a ticket that the last release stored still works", async (t) => {
  const server = await Server.start(t);
  await classOn(server, "econ");
  const { serverId, ticket } = await Peer.named(server, "Ana");
  const phone = await device(t);
  const lastClass = { kind: "class", name: "old", game: 1 };
  const saved = JSON.stringify([{ ticket, nickname: "Ana", inUse: true, lastClass }]);
  const ana = await Person.at(`${server.url}/nowhere`, phone);
  await ana.page.evaluate(
    (pair) => localStorage.setItem(...pair),
    [`parlor.player.${serverId}`, saved],
  );
  await ana.page.goto(`${server.url}/join/econ`);
  await ana.presses("Continue as Ana");
  await ana.sees("You’re in, Ana");
  assert.equal(
    await ana.page.evaluate(() => JSON.parse(sessionStorage["parlor.player"]).ticket),
    ticket,
  );
});

test("play goes on, and through a reload, where storage is blocked", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  const phone = await device(t);
  await phone.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Blocked", "SecurityError");
        },
      });
    }
  });
  const ana = await studentAt(`${server.url}/join/econ`, phone, "Ana");
  await ana.page.reload();
  await ana.sees("You’re in, Ana");
  host.send({ type: "next" });
  await ana.picks(7);
  await ana.sees("You won!");
});

test("a wrong link, an early one and an old one each give a way on", async (t) => {
  const server = await Server.start(t);
  const phone = await device(t);
  const ana = await Person.at(`${server.url}/nowhere`, phone);
  await ana.sees("There is no such page");
  await ana.checkScreen();
  await ana.page.goto(`${server.url}/join/first`);
  await ana.sees("No such game or class");
  const host = await classOn(server, "first");
  await ana.fills("Your name", "Ana");
  await ana.presses("Join");
  await ana.sees("You’re in");
  host.send({ type: "next" });
  await ana.picks(7);
  await ana.sees("You won!");
  await host.ask({ type: "end" }, "game_over");

  await classOn(server, "second");
  await ana.page.goto(`${server.url}/join/second`);
  await ana.presses("Ana");
  await ana.presses("Close");
  await ana.presses("Join");
  await ana.sees("You’re in");

  const later = await Person.at(`${server.url}/join/FIRST`, phone);
  await later.presses("Continue as Ana");
  await later.sees("You won!");
  await later.page.goto(`${server.url}/class/${host.game}`);
  await later.sees("You won!");
  const next = await classOn(server, "first");
  await later.button("Join the new class of this name").waitFor();
  await later.page.goto(`${server.url}/join/first`);
  await later.sees("You won!");
  assert.equal((await next.ask({ type: "students" }, "students")).total, 0);
  await later.presses("Join the new class of this name");
  await later.presses("Join");
  await later.sees("You’re in");
});

test("what the server could not save is marked, and a newer page is fetched once", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  await joinAll(server, "econ", ["Ben"]);
  const phone = await device(t);
  let change = {};
  await alterMessages(phone, (message) => ({ ...message, ...change[message.type] }));
  const ana = await studentAt(`${server.url}/join/econ`, phone, "Ana");
  change = { guessed: { saved: false }, greeting: { page: "newer" } };
  host.send({ type: "next" });
  await ana.picks(7);
  await ana.sees("Not saved: the server’s disk has failed.");
  await ana.sees("could not save it");
  await ana.checkScreen();

  const reloaded = ana.page.waitForEvent("load");
  await server.program.kill();
  await server.run();
  await reloaded;
  await ana.sees("Your pick is in");
});

test("a full server and a part that does not arrive are explained", async (t) => {
  const server = await Server.start(t);
  const phone = await device(t);
  await phone.route("**/assets/games-*.js", (route) => route.abort(), { times: 1 });
  const ana = await Person.at(server.url, phone);
  await ana.sees("Part of the page did not arrive");
  await ana.presses("Try again");
  await ana.sees("Play tic-tac-toe");

  let isFull = true;
  const full = JSON.stringify({ type: "goodbye", reason: "full" });
  await ana.page.route("**/poll", (route) =>
    isFull ? route.fulfill({ status: 503 }) : route.continue(),
  );
  await ana.page.routeWebSocket("**/ws", (socket) => {
    if (!isFull) return socket.connectToServer();
    socket.send(full);
    socket.close();
  });
  await ana.page.reload();
  await ana.sees("The server is full");
  await ana.checkScreen();
  isFull = false;
  await ana.text("The server is full").waitFor({ state: "hidden" });
  await ana.sees("Play tic-tac-toe");
});
