import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, inLobby, Person, studentAt } from "./support/browser.js";
import { classOn, joinAll, Peer } from "./support/crowd.js";
import { Server } from "./support/programs.js";

after(closeBrowser);

test("the lobby has chat for everyone and for one, and fits with large text", async (t) => {
  const server = await Server.start(t);
  const [ana, ben] = await Promise.all(["Ana", "Ben"].map((name) => inLobby(server, name)));
  const cy = await Peer.named(server, "Cyrano1234567890WWWW");
  await cy.ask({ type: "create", name: "W".repeat(32) }, "table");
  await cy.ask({ type: "say", text: "hello", to: "Ben" }, "chat");
  await ana.presses("Ben");
  await ana.fills("Private message to Ben", "psst");
  await ana.presses("Say");
  await ben.sees("Ana privately to Ben");
  await ana.presses("Talk to everyone");
  await ana.fills("Message to everyone in the lobby", "hello all");
  await ana.presses("Say");
  await ben.sees("hello all");
  await ben.sees("W".repeat(32));
  await ben.page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
  await ben.checkScreen();

  // What was begun for one must not be left in the field that goes to the table.
  await ana.presses("Ben");
  await ana.fills("Private message to Ben", "between us");
  await ana.presses("Play Guess 2/3");
  assert.equal(await ana.page.getByLabel("Message to everyone at the table").inputValue(), "");
});

test("a private message is answered from a game", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  const ben = await Peer.named(server, "Ben");
  await ana.presses("Play tic-tac-toe");
  await ana.sees("Waiting for a partner");
  await ana.fills("Message to everyone at the table", "half a li");
  await ana.presses("Play the computer");
  await ana.sees("Your turn");
  assert.equal(await ana.page.getByLabel("Message to everyone").inputValue(), "half a li");
  await ben.ask({ type: "say", text: "lunch?", to: "Ana" }, "chat");
  await ana.page.getByRole("status").getByText("Ben, privately: lunch?").waitFor();
  await ana.presses("Reply to Ben in private");
  await ana.fills("Private message to Ben", "at one");
  await ana.presses("Say");
  const { text, to } = await ben.next("chat");
  assert.deepEqual([text, to.nickname], ["at one", "Ben"]);
});

test("a ticket is copied, and makes another device the same player", async (t) => {
  const server = await Server.start(t);
  const [ana, other] = await Promise.all([inLobby(server, "Ana"), inLobby(server, "Ben")]);
  await ana.presses("Ana");
  await ana.presses("Copy my ticket");
  await ana.checkScreen();
  const ticket = await ana.pastes();
  assert.match(ticket, /^\d+-Ana-/);

  await other.page.getByRole("banner").getByRole("button").click();
  await other.fills("Use another ticket", `${ticket}0`);
  await other.presses("Use");
  await other.isRefused("ticket");
  await other.fills("Use another ticket", ticket);
  await other.presses("Use");
  await ana.sees("You are in another window");
  await other.page.getByRole("banner").getByRole("button", { name: "Ana" }).click();
  await other.page.getByRole("button", { name: "Switch to Ben" }).waitFor();
  await other.presses("I am someone else");
  await other.sees("Or another name");
});

test("the start page lists the open classes and your own", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  const ana = await Person.at(server.url, await device(t));
  await ana.presses("Join the class econ");
  await ana.fills("Your name", "Ana");
  await ana.presses("Join");
  await ana.sees("You’re in");
  await ana.page.goto(server.url);
  await ana.presses("Open econ");
  await ana.page.waitForURL(`**/class/${host.game}`);
  host.send({ type: "next" });
  await ana.picks(30);
  await host.next("class_result");
  await host.ask({ type: "end" }, "game_over");
  await host.ask({ type: "host", name: "econ" }, "table");

  await ana.page.goto(server.url);
  await ana.sees("Your classes");
  await ana.button("Join the class econ").waitFor();
  await ana.checkScreen();
  await ana.page.getByRole("button", { name: "Results of econ" }).click();
  await ana.sees("The class is over");
});

test("a class's chat loses the lines of a student who is removed", async (t) => {
  const server = await Server.start(t);
  const host = await classOn(server, "econ");
  await host.ask({ type: "configure", chat: true }, "configured");
  const [rude] = await joinAll(server, "econ", ["Rude"]);
  const ana = await studentAt(`${server.url}/join/econ`, await device(t), "Ana");
  await ana.fills("Message to the class and its projector", "hello");
  await ana.presses("Say");
  rude.send({ type: "say", text: "boo" });
  await ana.sees("boo");
  host.send({ type: "remove", players: [rude.player.id] });
  await ana.text("boo").waitFor({ state: "detached" });
  assert.doesNotMatch(await ana.reads(), /Rude/);
  await ana.sees("hello");
});

test("with only classes there are no games, chat or players", async (t) => {
  const server = await Server.start(t);
  const [ana, ben] = await Promise.all([inLobby(server, "Ana"), inLobby(server, "Ben")]);
  await ben.presses("Play Guess 2/3");
  await ben.sees("At the table");
  const host = await Peer.named(server, "Host");
  await host.ask({ type: "only_classes", on: true }, "only_classes");
  await ben.sees("A host has turned games off");
  await ben.presses("Leave");
  await ben.sees("No class is open yet");
  await host.ask({ type: "host", name: "econ" }, "table");
  await ana.button("Join the class econ").waitFor();
  assert.doesNotMatch(await ana.reads(), /tic-tac-toe|chat|Ben|lobby/i);
  await ana.checkScreen();
});

test("a server with a public address lists no classes either", async (t) => {
  const server = await Server.start(t, { "public-url": "https://parlor.example" });
  await classOn(server, "econ");
  const visitor = await Person.at(server.url, await device(t));
  await visitor.sees("Open the link or scan the code");
  assert.doesNotMatch(await visitor.reads(), /econ|tic-tac-toe|chat/i);
});
