// Locked phones, reloads and dropped sockets, among friends.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, inLobby, Person } from "./support/browser.js";
import { Peer } from "./support/crowd.js";
import { until, webkit } from "./support/engines.js";
import { atTable, inRoom, moves, opens, picksIn, seatOf, winsTopRow } from "./support/friends.js";
import { Server } from "./support/programs.js";
import { wifiTo } from "./support/wifi.js";

after(closeBrowser);

/** A player is away after 3 s of silence, and a running game keeps their seat for 10. */
const QUICK = { heartbeat: 1 };

/** Stops the page's scripts and timers, as a phone does, and gives the function that wakes it. */
async function lock({ page }, wifi) {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Debugger.enable");
  const paused = new Promise((resolve) => browser.once("Debugger.paused", resolve));
  browser.send("Runtime.evaluate", { expression: "debugger" });
  await paused;
  wifi?.cut();
  return async () => {
    wifi?.restore();
    await browser.send("Debugger.disable");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  };
}

async function secondsLeft({ page }) {
  return Number.parseInt(await page.getByRole("timer").innerText(), 10);
}

const NETWORKS = { "a WebSocket": {}, "HTTP requests": { hangs: "before" } };

for (const [transport, network] of Object.entries(NETWORKS)) {
  test(`a lock keeps the board and the score over ${transport}, and the partner is told`, async (t) => {
    const server = await Server.start(t, QUICK);
    const wifi = await wifiTo(server, network);
    const [ana, ben] = await inRoom(server, "den", wifi);
    await winsTopRow(ana, ben);
    await Promise.all([ana.presses("Play again"), ben.presses("Play again")]);
    await ben.sees("Your turn");
    await moves(ben, 1, 1);
    await moves(ana, 2, 2);
    await ben.sees("Your turn");

    const wake = await lock(ana, wifi);
    await ben.sees("Ana is away");
    await moves(ben, 3, 3);
    await wake();
    await ana.button("Row 3, column 3: X").waitFor();
    await ana.sees("Plays O, and has won 1 game.");
    await ben.text("Ana is away").waitFor({ state: "detached" });
    await moves(ana, 1, 2);
    await ben.button("Row 1, column 2: O").waitFor();
  });
}

test("waking closes no good socket, and shows the true clock", async (t) => {
  const server = await Server.start(t, { heartbeat: 60 });
  const [ana, ben] = await inRoom(server, "den");
  await ben.sees("Ana to move");
  const sockets = [];
  ben.page.on("websocket", (socket) => sockets.push(socket));
  const wake = await lock(ben);
  await moves(ana, 1, 1);
  await ana.sees("Ben to move");
  await ana.sees(/^29[0-6] s$/);
  await wake();
  await ben.sees("Your turn");
  // A clock that started on waking would never catch up with the other.
  while ((await secondsLeft(ben)) > (await secondsLeft(ana)) + 1) {
    assert((await secondsLeft(ana)) > 280, "the clocks differ");
  }
  await moves(ben, 2, 2);
  await ana.sees("Your turn");
  assert.deepEqual(sockets, []);
});

test("a guest's game outlasts a reload and a dropped socket", async (t) => {
  const server = await Server.start(t);
  const wifi = await wifiTo(server);
  const guest = await Person.at(wifi.url, await device(t));
  await guest.presses("Play tic-tac-toe");
  await guest.presses("Play the computer");
  await moves(guest, 1, 1);
  await guest.page.reload();
  await guest.button("Row 1, column 1: O").waitFor();
  wifi.cut();
  wifi.restore();
  await guest.page.waitForEvent("websocket");
  await guest.page.getByText("Reconnecting").waitFor({ state: "detached" });
  await guest.page.getByRole("button", { name: ": empty", disabled: false }).first().click();
  await guest.page.getByRole("button", { name: ": O" }).nth(1).waitFor();
  await guest.presses("Leave");
  await guest.presses("Leave the game");
  await guest.sees("Games for everyone");
});

test("a guest who is paired just as the network fails finds the game afterwards", async (t) => {
  const server = await Server.start(t);
  const context = await device(t);
  let isLosing = false;
  await context.routeWebSocket("**/ws", (page) => {
    page.connectToServer().onMessage((message) => {
      if (!isLosing) return page.send(message);
      isLosing = JSON.parse(message).type !== "match";
      if (!isLosing) page.close();
    });
  });
  const ben = await Peer.named(server, "Ben");
  await ben.ask({ type: "pair" }, "waiting");
  const guest = await Person.at(server.url, context);
  await guest.sees("Play tic-tac-toe");
  isLosing = true;
  await guest.presses("Play tic-tac-toe");
  await guest.sees("Ben to move");
});

test("one in the queue is paired with nobody while away, and queues again", async (t) => {
  const server = await Server.start(t);
  const guest = await Person.at(server.url, await device(t));
  await guest.presses("Play tic-tac-toe");
  await guest.sees("Waiting for a partner");
  await guest.page.reload();
  await guest.sees("Waiting for a partner");
  const ben = await Peer.named(server, "Ben");
  await ben.ask({ type: "pair" }, "match");
  await guest.sees("Your turn");
});

test("a room waits for one who has gone to send its link", async (t) => {
  const server = await Server.start(t, QUICK);
  const wifi = await wifiTo(server);
  const ana = await inLobby({ t, url: wifi.url }, "Ana");
  await opens(ana, "Open a room", "den");
  await ana.page.goto("about:blank");
  const friend = await Person.at(`${server.url}/join/den`, await device(t));
  await friend.presses("Play as a guest");
  await friend.sees("Ana is away");
  await ana.page.goBack();
  await moves(ana, 1, 1);
  await friend.sees("Your turn");
});

test("one who comes back sees the result that they missed, and plays again", async (t) => {
  const server = await Server.start(t, QUICK);
  const wifi = await wifiTo(server);
  const [ana, ben] = await inRoom(server, "den", server, wifi);
  for (const col of [1, 2]) {
    await moves(ana, 1, col);
    await moves(ben, 2, col);
  }
  await ana.sees("Your turn");
  const wake = await lock(ben, wifi);
  await moves(ana, 1, 3);
  await ana.presses("Play again");
  await ana.sees("Ben is away");
  await wake();
  await ben.sees("Ana wins");
  await ben.sees("Ana wants to play again.");
  await ana.page.reload();
  await ana.sees("Waiting for Ben to decide");
  await ben.presses("Play again");
  await ana.sees("Ben to move");
});

test("a seat that has run out is gone for both, who are told", async (t) => {
  const server = await Server.start(t, QUICK);
  const wifi = await wifiTo(server);
  const [ana, ben] = await inRoom(server, "den", server, wifi);
  await ben.sees("Ana to move");
  const wake = await lock(ben, wifi);
  await ana.sees("Sorry, your partner disconnected");
  await wake();
  await ben.sees("You are no longer in that game");
  await ben.checkScreen();
  await ben.presses("Wait in this room");
  await ana.presses("Wait in this room");
  await ana.button("Leave").waitFor();
  await ben.sees(/Your turn|Ana to move/);
});

test("a seat at Guess 2/3 outlasts a lock and a reload, from before the start to after the end", async (t) => {
  const server = await Server.start(t, QUICK);
  const wifi = await wifiTo(server);
  const [ana, ben] = await atTable(server, "pub", wifi);
  let wake = await lock(ana, wifi);
  await seatOf(ben, "Ana").getByText("away").waitFor();
  await ben.presses("I’m ready");
  await wake();
  await seatOf(ana, "Ben").getByText("✓ Ready").waitFor();
  await ana.presses("I’m ready");

  await picksIn(ana, 1, 10);
  await ana.sees("Your pick is in");
  await ana.page.reload();
  await ana.sees("Your pick is in");
  wake = await lock(ana, wifi);
  await seatOf(ben, "Ana").getByText("away").waitFor();
  await picksIn(ben, 1, 0);
  await ben.sees("Ana wins");
  await wake();
  await ana.sees("You win!");
  await ana.sees("Result of round 1");
  await ana.presses("Play again");
  await seatOf(ben, "Ana").getByText("In the next game").waitFor();
});

test("waking takes no seat back from a newer tab", async (t) => {
  const server = await Server.start(t);
  const wifi = await wifiTo(server);
  const [ana, ben] = await inRoom(server, "den", wifi);
  await ana.presses("Ana");
  await ana.presses("Copy my ticket");
  const ticket = await ana.pastes();
  const wake = await lock(ana, wifi);
  const laptop = await Person.at(server.url, await device(t));
  await laptop.fills("Your name", ticket);
  await laptop.presses("Enter");
  await moves(laptop, 1, 1);
  await wake();
  await ana.sees("You are in another window");
  await moves(ben, 2, 2);
  await moves(laptop, 1, 2);
  await ana.presses("Continue here");
  await ana.button("Row 1, column 2: O").waitFor();
});

test("in WebKit too, a game outlasts a dead network and a reload", async (t) => {
  const server = await Server.start(t);
  const wifi = await wifiTo(server);
  const open = await webkit(t);
  const guest = await open(wifi.url);
  const presses = (label) => {
    const xpath = `//button[.="${label}" or @aria-label="${label}"][not(@aria-disabled="true")]`;
    // A screen takes no taps in its first moment.
    return until(label, () => guest.click(xpath).then(() => true));
  };
  const ben = await Peer.named(server, "Ben");
  await ben.ask({ type: "pair" }, "waiting");
  await presses("Play tic-tac-toe");
  await ben.next("match");
  wifi.cut();
  ben.send({ type: "move", row: 1, col: 1 });
  while ((await ben.next("board")).ply < 1);
  wifi.restore();
  await presses("Row 2, column 2: empty");
  assert.equal((await ben.next("board")).cells, "O...X....");
  await guest.reload();
  await ben.ask({ type: "move", row: 1, col: 2 }, "board");
  await presses("Row 1, column 3: empty");
  assert.equal((await ben.next("board")).cells, "OOX.X....");
  await presses("Leave");
  await presses("Leave the game");
  await until("the start page", () => guest.run("location.search === ''"));
});
