import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  closeBrowser,
  device,
  hostOf,
  inLobby,
  openClass,
  Person,
  PROJECTOR,
  studentAt,
} from "./support/browser.js";
import { joinAll, Peer, pickAll } from "./support/crowd.js";
import { ADDRESS, Server } from "./support/programs.js";
import { wifiTo } from "./support/wifi.js";

after(closeBrowser);

async function classOn(server, name) {
  const host = await Peer.named(server, "Host");
  await host.ask({ type: "host", name }, "table");
  return host;
}

test("a refresh, Back and a killed server cost nobody a seat, a pick or a keystroke", async (t) => {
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
  await host.sees("1 of 2 answered");

  await ben.fills("Your pick", "6");
  await server.program.kill();
  await ben.sees("Reconnecting");
  await ben.checkScreen();
  await server.run();
  await ben.text("Reconnecting").waitFor({ state: "hidden" });
  await ben.page.keyboard.type("0\n");
  for (const person of [host, screen]) await person.sees("Ana won with 30");
  await ben.sees("You came 2nd of 2.");
  await ana.page.reload();
  await ana.sees("You won!");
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

  await pickInTheDark(20);
  await ana.sees("Reconnecting");
  wifi.restore();
  await ana.sees("You won!");
  assert.equal((await host.next("class_result")).pick_count, 2);

  await pickInTheDark(21);
  await host.ask({ type: "close" }, "class_result");
  wifi.restore();
  await ana.sees("Your pick of 21 came too late for round 2.");

  await pickInTheDark(22);
  await host.ask({ type: "end" }, "game_over");
  wifi.restore();
  await ana.sees("The class is over");
  await ana.sees("Your pick of 22 came too late for round 3.");
});

test("one browser is a host and two students, and a replaced tab waits to be asked", async (t) => {
  const server = await Server.start(t);
  const laptop = await device(t);
  const link = `${server.url}/join/econ`;
  const host = await Person.at(`${server.url}/host`, laptop);
  await openClass(host, "econ");
  const ana = await studentAt(link, laptop, "Ana");
  const ben = await studentAt(link, laptop, "Ben");
  await ana.page.reload();
  await ana.sees("You’re in, Ana");
  await host.checkScreen();

  const again = await Person.at(link, laptop);
  await again.presses("Continue as Ana");
  await again.sees("You’re in, Ana");
  await ana.sees("You are in another window");
  await ana.checkScreen();
  await ana.presses("Continue here");
  await again.sees("You are in another window");

  await ben.page.goto("about:blank");
  await ana.page.goto("about:blank");
  await (await Person.at(link, laptop)).sees("You’re in, Ana");
  await host.sees("2 students");
});

test("play goes on, and through a refresh, where storage is blocked", async (t) => {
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

test("a ticket is shown on one device and pasted on another", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  await ana.presses("Ana");
  await ana.fills("Use another ticket", "1-Ana-0");
  await ana.presses("Use");
  await ana.sees("not a whole ticket");
  await ana.text("Show my ticket").click();
  await ana.checkScreen();
  const elsewhere = await inLobby(server, await ana.page.locator("code").innerText());
  await elsewhere.button("Ana").waitFor();
  await ana.sees("You are in another window");

  await ana.presses("Play as someone else");
  await ana.fills("Or another nickname", "Ben");
  await ana.presses("Enter");
  await ana.presses("Ben");
  await ana.page.getByRole("button", { name: "Switch to Ana#" }).click();
  await ana.button("Ana").waitFor();
  await elsewhere.sees("You are in another window");
});

test("a small game says what a break has cost", async (t) => {
  const server = await Server.start(t);
  const guest = await Person.at(server.url, await device(t));
  await guest.presses("Play tic-tac-toe");
  await guest.presses("Play the computer");
  await guest.sees("Your turn");
  const ana = await inLobby(server, "Ana");
  await ana.presses("Play Guess 2/3");
  await ana.presses("Add a computer player");
  await ana.presses("I’m ready");
  await ana.sees("Round 1");
  await ana.presses("Leave");
  await ana.sees("You cannot come back into it.");
  await ana.checkScreen();
  await ana.presses("Stay");

  await server.program.kill();
  await guest.sees("The connection broke, which ends the game");
  await guest.presses("Find a new partner");
  await server.run();
  await ana.sees("That game ended while you were away.");
  await ana.sees("Lobby");
  await guest.sees("Waiting for a partner");

  await ana.presses("Play Guess 2/3");
  await ana.presses("Add a computer player");
  await ana.presses("I’m ready");
  await ana.sees("Round 1");
  await server.program.kill("SIGTERM");
  await ana.sees("The server was stopped.");
  await server.run();
  await ana.text("Reconnecting").waitFor({ state: "hidden" });
  await ana.presses("Go to the lobby");
  await ana.sees("Lobby");
});

test("a wrong link, an early one and a second one each give a way on", async (t) => {
  const server = await Server.start(t);
  const ana = await Person.at(`${server.url}/nowhere`, await device(t));
  await ana.sees("There is no such page");
  await ana.checkScreen();
  await ana.page.goto(`${server.url}/join/first`);
  await ana.sees("No such game or class");
  await ana.checkScreen();
  const first = await classOn(server, "first");
  await ana.fills("Your nickname", "Ana");
  await ana.presses("Join");
  await ana.sees("You’re in");

  const second = await classOn(server, "second");
  await ana.page.goto(`${server.url}/join/second`);
  await ana.sees("You have a seat in first");
  await ana.checkScreen();
  await ana.presses("Leave it and join second");
  assert.equal((await first.next("left")).player.nickname, "Ana");
  await second.next("joined");

  // A tab from last week's class does not slip into this week's of the same name.
  await ana.sees("You’re in");
  await second.ask({ type: "end" }, "game_over");
  await second.ask({ type: "host", name: "second" }, "table");
  await ana.page.reload();
  await ana.presses("Join the new class of this name");
  await ana.sees("You’re in");
});

test("an ended class's link shows a student their results in a new tab", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  const link = `${server.url}/join/econ`;
  const phone = await device(t);
  const ana = await studentAt(link, phone, "Ana");
  host.send({ type: "next" });
  await ana.picks(7);
  await ana.sees("You won!");
  await host.ask({ type: "end" }, "game_over");

  const beside = await Person.at(link, phone);
  await beside.sees("The class is over");
  await beside.checkScreen();
  await beside.presses("See the results of Ana");
  await beside.sees("You won!");
  await beside.page.goto("about:blank");

  const later = await Person.at(`${server.url}/join/ECON`, phone);
  await later.sees("You won!");
  await host.ask({ type: "host", name: "econ" }, "table");
  await later.sees("You’re in, Ana");
});

test("a tab left on a debrief, or on a wall, can join the next class", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "monday");
  const ana = await studentAt(`${server.url}/join/monday`, await device(t), "Ana");
  host.send({ type: "next" });
  await ana.picks(7);
  await ana.sees("You won!");
  await host.ask({ type: "end" }, "game_over");
  await ana.presses("See the whole lesson");
  await ana.sees("Round 1: the target was");
  await ana.page.reload();
  await ana.sees("Round 1: the target was");

  await host.ask({ type: "host", name: "friday", ask: "Student number" }, "table");
  await ana.page.goto(`${server.url}/watch/friday`);
  await ana.sees("/join/friday");
  await ana.page.goto(`${server.url}/join/friday`);
  await ana.fills("Student number", "00123");
  await ana.presses("Join");
  await ana.sees("You’re in, Ana");
  host.send({ type: "next" });
  await ana.picks(8);
  await ana.sees("You won!");
});

test("the wall's link follows the laptop onto a network", async (t) => {
  const server = await Server.start(t);
  const laptop = await device(t, PROJECTOR);
  let address = "127.0.0.1";
  await laptop.routeWebSocket("**/ws", (page) => {
    page.connectToServer().onMessage((text) => page.send(text.replaceAll(ADDRESS, address)));
  });
  const host = await Person.at(`${server.url}/host`, laptop);
  await openClass(host, "econ");
  await host.sees("No phone can reach this address");
  await host.checkScreen();
  address = ADDRESS;
  await host.sees(ADDRESS);
  assert.doesNotMatch(await host.reads(), /No phone/);
});

test("a full server and a module that does not arrive are explained", async (t) => {
  const server = await Server.start(t);
  const phone = await device(t);
  await phone.route("**/games/lobby.js", (route) => route.abort(), { times: 1 });
  const ana = await Person.at(server.url, phone);
  await ana.sees("Part of the page did not arrive");
  await ana.presses("Try again");
  await ana.sees("Play tic-tac-toe");

  let isFull = true;
  await ana.page.routeWebSocket("**/ws", (socket) => {
    if (!isFull) return socket.connectToServer();
    socket.send(JSON.stringify({ type: "goodbye", reason: "full" }));
    socket.close();
  });
  await ana.page.reload();
  await ana.sees("The server is full");
  await ana.checkScreen();
  isFull = false;
  await ana.sees("Play tic-tac-toe");
});
