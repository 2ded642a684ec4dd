import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, device, inLobby, Person, PROJECTOR } from "./support/browser.js";
import { Peer } from "./support/crowd.js";
import { Server } from "./support/programs.js";

after(closeBrowser);

const moves = (person, row, col) => person.presses(`Row ${row}, column ${col}: empty`);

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
  await guest.hears("Your turn. Row 1: O, O, empty. Row 2: X, X, empty.");
  await guest.checkScreen();
  await guest.button("Row 1, column 2: O").focus();
  await guest.page.keyboard.press("ArrowRight");
  await guest.page.keyboard.press("Enter");
  await guest.sees("You win!");
  assert.equal(await guest.page.getByRole("button", { name: "in the winning line" }).count(), 3);
  await guest.checkScreen();

  await guest.presses("Play again");
  await terminal.sees(/YES/);
  terminal.types("YES");
  await terminal.sees(/Enter \(ROW, COL\)/);
  await guest.sees(/You\s*1 won/);
  terminal.types("quit");
  await guest.sees("Sorry, your partner disconnected");
  await guest.checkScreen();
  await guest.presses("Leave");
  await guest.fills("Your nickname", "Ana");
  await guest.presses("Enter");
  await guest.sees("Lobby");
});

test("a room is a link, is seen in the lobby, and can be watched", async (t) => {
  const server = await Server.start(t);
  const cy = await inLobby(server, "Cy", PROJECTOR);
  const ana = await inLobby(server, "Ana");
  await ana.presses("Open a room");
  await ana.fills("Its name", "den");
  await ana.checkScreen();
  await ana.presses("Open");
  await cy.button("Join den").waitFor();
  await ana.sees("Invite a friend");
  await ana.page.reload();
  await ana.presses("Copy link");
  await ana.sees("The link is copied.");
  await ana.checkScreen();

  const friend = await Person.at(await ana.scan(), await device(t));
  await moves(ana, 1, 1);
  await cy.presses("Watch den");
  await cy.button("Row 1, column 1: O").waitFor();
  await moves(friend, 2, 1);
  await moves(ana, 1, 2);
  await moves(friend, 2, 2);
  await moves(ana, 1, 3);
  await cy.sees("Ana wins");
  await cy.checkScreen();
  await friend.presses("No, thanks");
  await ana.sees("No replay this time");
  await cy.presses("Leave");
  await cy.page
    .locator("section", { hasText: "Most wins: tic-tac-toe" })
    .getByText("Ana")
    .waitFor();
});

test("someone alone plays the computer, and runs out of time", async (t) => {
  const server = await Server.start(t, { "move-time": 2 });
  const guest = await Person.at(server.url, await device(t));
  await guest.presses("Play tic-tac-toe");
  await guest.presses("Play the computer");
  await guest.sees(/^bot$/);
  await guest.sees("You ran out of time");
});

test("the lobby has chat for everyone and for one", async (t) => {
  const server = await Server.start(t);
  const [ana, ben, cy] = await Promise.all(
    ["Ana", "Ben", "Cy"].map((name) => inLobby(server, name)),
  );
  await ana.presses("Ben");
  await ana.fills("Private message to Ben", "psst");
  await ana.presses("Say");
  await ben.sees("Ana privately to Ben");
  await ana.presses("Talk to everyone");
  await ana.fills("Message to everyone here", "hello all");
  await ana.presses("Say");
  await cy.sees("hello all");
  assert.doesNotMatch(await cy.reads(), /psst/);
  await ben.checkScreen();

  // A table's chat is for the table, also while the connection is broken.
  await ana.presses("Ben");
  await ana.presses("Play Guess 2/3");
  await ana.sees("At the table");
  await server.program.kill();
  await ana.sees("Reconnecting");
  assert.doesNotMatch(await ana.reads(), /Private message/);
});

test("Guess 2/3 is played to its end with a terminal, and again", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  await ana.presses("Create a game");
  await ana.fills("Its name", "pub");
  await ana.presses("Open");
  await ana.sees("At the table");
  await ana.page.reload();
  const ben = await Person.at(await ana.scan(), await device(t));
  await ben.fills("Your nickname", "Ben");
  await ben.presses("Join");
  const terminal = server.connect("gameclient", "twothirds", "--name", "Tom");
  await terminal.sees(/pub/);
  terminal.types("join pub");
  await ana.sees("Tom");
  await ben.presses("I’m ready");
  await ana.sees("✓ Ready");
  await ana.checkScreen();
  terminal.types("ready");
  await ana.presses("I’m ready");

  const play = async (round, picks) => {
    for (const [person, pick] of picks) {
      await person.page.getByRole("heading", { name: `Round ${round}`, exact: true }).waitFor();
      await person.picks(pick);
    }
  };
  for (let round = 1; round <= 5; round++) {
    await play(round, [
      [ana, 20],
      [ben, 20],
    ]);
    if (round === 2) await ana.page.reload();
    await ana.sees("Your pick is in");
    await terminal.sees(new RegExp(`Round ${round}\\b`));
    terminal.types("80");
    await ana.sees(`You won round ${round}. The target was 26.67.`);
  }
  await ana.hears("Tom is eliminated.");
  await ana.sees("Two are left");
  await ana.checkScreen();

  const late = await inLobby(server, "Late");
  await late.page.goto(`${server.url}/join/pub`);
  await late.presses("Watch");
  await late.sees("You are watching.");
  await play(6, [
    [ana, 5],
    [ben, 0],
  ]);
  await ana.sees("You win!");
  await late.sees("Ana wins");
  await ben.sees("0 against a higher pick loses the game");
  await ben.checkScreen();

  await ana.presses("Play again");
  await ben.presses("Play again");
  await ana.sees("Not ready");
  await ana.sees("Ben");
  await ana.presses("Add a computer player");
  await ben.sees(/^bot$/);
  server.connect(
    "gamebot",
    "twothirds",
    "--join",
    decodeURIComponent(ana.page.url().split("/").at(-1)),
  );
  await ben.page.getByText("bot", { exact: true }).nth(1).waitFor();
});

test("Back asks before it leaves a game, and a reload says what it cost", async (t) => {
  const server = await Server.start(t);
  const ana = await Person.at(server.url, await device(t));
  await ana.fills("Your nickname", "Ana");
  await ana.presses("Play tic-tac-toe");
  await ana.presses("Play the computer");
  await ana.sees("Your turn");
  await ana.page.goBack();
  await ana.presses("Stay");
  await moves(ana, 1, 1);
  await ana.page.goBack();
  await ana.presses("Leave the game");
  await ana.sees("Lobby");
  await ana.button("Ana").first().waitFor();

  await ana.presses("Play tic-tac-toe");
  await ana.sees("Waiting for a partner");
  await ana.page.goBack();
  await ana.sees("Lobby");
  await ana.page.goForward();
  await ana.presses("Play tic-tac-toe");
  await ana.presses("Play the computer");
  await ana.sees("Your turn");
  await ana.page.reload();
  await ana.sees("Leaving or reloading the page ended your game.");
});

test("a private message reaches someone who is playing, and stays afterwards", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  const ben = await Peer.named(server, "Ben");
  await ana.presses("Play tic-tac-toe");
  await ana.presses("Play the computer");
  await ana.sees("Your turn");
  ben.send({ type: "say", text: "lunch?", to: "Ana" });
  await ana.sees("Ben, privately: lunch?");
  await ana.presses("Leave");
  await ana.presses("Leave the game");
  await ana.sees("Lobby");
  await ana.sees("Ben privately");
});

test("a friend who watches keeps their name, and hears that the next game is filling", async (t) => {
  const server = await Server.start(t);
  const ana = await inLobby(server, "Ana");
  const ben = await Peer.named(server, "Ben");
  await ben.ask({ type: "create", name: "pub" }, "table");
  await ana.presses("Join pub");
  const cy = await inLobby(server, "Cy");
  await cy.page.goto(`${server.url}/watch/pub`);
  ben.send({ type: "ready" });
  await ana.presses("I’m ready");
  await cy.sees("You are watching.");
  await cy.button("Cy").waitFor();

  await ben.ask({ type: "leave" }, "lobby");
  await ana.sees("The other players left.");
  await ben.ask({ type: "create", name: "pub" }, "table");
  await ana.sees("The next game is filling up");
  await ana.checkScreen();
});
