import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, inLobby, Person, PROJECTOR } from "./support/browser.js";
import { Peer } from "./support/crowd.js";
import { atTable, inRoom, moves, picksIn, seatOf, winsTopRow } from "./support/friends.js";
import { Server } from "./support/programs.js";

after(closeBrowser);

test("a guest is in tic-tac-toe in one tap, against a terminal", async (t) => {
  const server = await Server.start(t);
  const guest = await Person.at(server.url, await device(t));
  await guest.sees("Play tic-tac-toe");
  await guest.checkScreen();
  await guest.presses("Play tic-tac-toe");
  await guest.sees("Waiting for a partner");
  const terminal = server.connect("gameclient");
  for (const col of [1, 2]) {
    await moves(guest, 1, col);
    await terminal.sees(/Enter \(ROW, COL\)/);
    terminal.types(`2 ${col}`);
  }
  await guest.hears("Row 1: O, O, empty. Row 2: X, X, empty.");
  await guest.checkScreen();
  await guest.button("Row 1, column 2: O").focus();
  await guest.page.keyboard.press("ArrowRight");
  await guest.page.keyboard.press("Enter");
  await guest.sees("You win!");
  assert.equal(await guest.page.getByRole("button", { name: "in the winning line" }).count(), 3);

  await guest.presses("Play again");
  await terminal.sees(/YES/);
  terminal.types("YES");
  await terminal.sees(/Enter \(ROW, COL\)/);
  await guest.sees("Plays O, and has won 1 game.");
  terminal.types("quit");
  await guest.sees("Sorry, your partner disconnected");
  await guest.checkScreen();
  await guest.presses("Leave");
  await guest.fills("Your name", "Ana Maria");
  await guest.presses("Enter");
  await guest.sees("Online: 1");
  await guest.button("AnaMaria").waitFor();
});

test("someone alone plays the computer, and runs out of time", async (t) => {
  const server = await Server.start(t, { "move-time": 2 });
  const guest = await Person.at(server.url, await device(t));
  await guest.presses("Play tic-tac-toe");
  await guest.presses("Play the computer");
  await guest.sees(/^bot$/);
  await guest.sees("You ran out of time");
});

test("a room's link asks who is playing, and its name cannot be opened twice", async (t) => {
  const server = await Server.start(t);
  const [ana, ben] = await Promise.all([inLobby(server, "Ana"), inLobby(server, "Ben")]);
  for (const person of [ana, ben]) {
    await person.presses("Open a room");
    await person.fills("Its name", "den");
    await person.presses("Open");
    await ana.sees("Invite a friend");
  }
  await ben.isRefused("called den");
  await ben.checkScreen();
  await ana.presses("Copy link");
  await ana.checkScreen();
  const link = await ana.scan();
  assert.equal(await ana.pastes(), link);

  const stranger = await Person.at(link, await device(t));
  await stranger.button("Play as a guest").waitFor();
  await stranger.checkScreen();
  const newTab = await Person.at(link, ben.page.context());
  await newTab.presses("Continue as Ben");
  await ana.sees("Ben");
  await stranger.presses("Watch");
  await stranger.sees("Ana to move");
});

test("each sees whether the other plays again, and a watcher follows them", async (t) => {
  const server = await Server.start(t);
  const [ana, ben] = await inRoom(server, "den");
  const cy = await inLobby(server, "Cy", PROJECTOR);
  await cy.presses("Watch den");
  await winsTopRow(ana, ben);
  await cy.sees("Ana wins");
  await cy.checkScreen();
  await ana.presses("Play again");
  await ben.sees("Ana wants to play again.");
  await ana.sees("Waiting for Ben to decide");
  await ana.button("Leave").waitFor();
  await ana.checkScreen();
  await ben.presses("Play again");
  await cy.sees("Ben to move");

  await ben.presses("Leave");
  await ben.presses("Leave the game");
  await cy.sees("The game has ended");
  await ana.presses("Wait in this room");
  await ben.presses("Join den");
  await cy.sees("Ana to move");
  await cy.presses("Leave");
  const leaders = cy.page.locator("section", { hasText: "Most wins: tic-tac-toe" });
  await leaders.getByText("Ana").waitFor();
});

test("Guess 2/3 is played to its end with a terminal, and again", async (t) => {
  const server = await Server.start(t);
  const [ana, ben] = await atTable(server, "pub");
  const terminal = server.connect("gameclient", "twothirds", "--name", "Tom");
  await terminal.sees(/pub/);
  terminal.types("join pub");
  await ana.sees("Tom");
  await ben.presses("I’m ready");
  await seatOf(ana, "Ben").getByText("✓ Ready").waitFor();
  await ana.checkScreen();
  terminal.types("ready");
  await ana.presses("I’m ready");

  for (let round = 1; round <= 5; round++) {
    await Promise.all([picksIn(ana, round, 20), picksIn(ben, round, 20)]);
    await terminal.sees(new RegExp(`Round ${round}\\b`));
    terminal.types("80");
    await ana.sees(`You won round ${round}. The target was 26.67.`);
  }
  await ana.hears("Tom is eliminated.");
  await ana.sees("Two are left");
  await ana.checkScreen();

  const late = await Person.at(`${server.url}/join/pub`, await device(t));
  await late.presses("Watch");
  await late.sees("You are watching.");
  await Promise.all([picksIn(ana, 6, 5), picksIn(ben, 6, 0)]);
  await ana.sees("You win!");
  await late.sees("Ana wins");
  await ben.sees("0 against a higher pick loses the game");
  await ben.checkScreen();

  await ana.presses("Play again");
  await seatOf(ana, "Ben").getByText("Deciding").waitFor();
  await seatOf(ben, "Ana").getByText("In the next game").waitFor();
  await ana.presses("Add a computer player");
  await ana.presses("I’m ready");
  const outsider = await inLobby(server, "Cy");
  await ben.fills("Message to everyone at the table", "one moment");
  await ben.presses("Say");
  await ana.sees("one moment");
  await ben.presses("Play again");
  await ben.presses("I’m ready");
  await picksIn(ben, 1, 30);
  await seatOf(late, "Ben").getByText("5 points").waitFor();
  assert.doesNotMatch(await outsider.reads(), /one moment/);
});

test("five taps seat five computer players, whose last rounds can be skipped", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  await ana.presses("Play Guess 2/3");
  const add = ana.button("Add a computer player");
  await add.click({ trial: true });
  const { x, y } = await add.boundingBox();
  for (let bots = 0; bots < 5; bots++) {
    await ana.page.getByRole("listitem").nth(bots).waitFor();
    await ana.page.touchscreen.tap(x + 20, y + 20);
  }
  for (let round = 1; round <= 5; round++) await picksIn(ana, round, 100);
  await ana.sees("You are out");
  await ana.presses("Skip to the end");
  await ana.button("Play again").waitFor();
});

test("the second tap of a double tap does not reach the next screen", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  await ana.page.clock.install();
  await ana.button("Play tic-tac-toe").click({ trial: true });
  await ana.page.clock.pauseAt(Date.now() + 60000);
  await ana.presses("Play tic-tac-toe");
  const computer = ana.button("Play the computer");
  while (!(await computer.isVisible())) await ana.page.clock.runFor(16);
  const { x, y } = await computer.boundingBox();
  await ana.page.touchscreen.tap(x + 20, y + 20);
  await ana.page.clock.resume();
  await ana.presses("Leave");
  await ana.sees("Most wins");
});

test("one who has left is shown without points", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  const others = await Promise.all(["Ben", "Cy"].map((name) => Peer.named(server, name)));
  await ana.presses("Play Guess 2/3");
  await ana.sees("At the table");
  for (const peer of others) await peer.ask({ type: "join" }, "table");
  for (const peer of others) peer.send({ type: "ready" });
  await ana.presses("I’m ready");
  await picksIn(ana, 1, 10);
  for (const peer of others) peer.send({ type: "guess", round: 1, value: 50 });
  await ana.sees("You won round 1.");
  for (const peer of others) {
    peer.send({ type: "leave" });
    await ana.page.getByRole("row", { name: `${peer.player.nickname} 50 Lost Left` }).waitFor();
  }
  await ana.sees("The other players left.");
  await ana.page.getByRole("row", { name: "Cy 50 Lost Left" }).waitFor();
});

test("Back leaves a game after asking, and then the lobby", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  await ana.presses("Play tic-tac-toe");
  await ana.presses("Play the computer");
  await ana.sees("Your turn");
  await ana.page.goBack();
  await ana.presses("Stay");
  await moves(ana, 1, 1);
  await ana.page.goBack();
  await ana.presses("Leave the game");
  await ana.presses("Play Guess 2/3");
  await ana.sees("At the table");
  await ana.page.goBack();
  await ana.sees("Most wins");
  await ana.page.goBack();
  await ana.sees("Games for everyone");
  await ana.presses("Go to the lobby");
  await ana.sees("Most wins");
});

test("one who has a seat and follows another link is asked which game they want", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  const ben = await Peer.named(server, "Ben");
  await ben.ask({ type: "create", name: "pub" }, "table");
  await ana.presses("Play Guess 2/3");
  await ana.sees("At the table");
  await ana.page.goto(`${server.url}/join/pub`);
  await ana.presses("Go back to that game");
  await ana.page.waitForURL("**/join/default");
  await ana.page.goto(`${server.url}/join/pub`);
  await ana.presses("Leave that game");
  await ana.presses("Join as Ana");
  assert.equal((await ben.next("joined")).player.nickname, "Ana");
});
