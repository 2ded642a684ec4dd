// Friends at tic-tac-toe and the six-seat game.

import { device, inLobby, Person } from "./browser.js";

/** Ana opens it from the lobby, and Ben follows its link. Either may come by a network of their own. */
async function gather(server, button, name, [anaNetwork = server, benNetwork = server]) {
  const ana = await inLobby({ t: server.t, url: anaNetwork.url }, "Ana");
  await opens(ana, button, name);
  const ben = await Person.at(`${benNetwork.url}/join/${name}`, await device(server.t));
  await ben.fills("Your name", "Ben");
  await ben.presses("Join");
  await ana.sees("Ben");
  return [ana, ben];
}

export const inRoom = (server, name, ...networks) => gather(server, "Open a room", name, networks);

export const atTable = (server, name, ...networks) =>
  gather(server, "Create a game", name, networks);

export async function opens(person, button, name) {
  await person.presses(button);
  await person.fills("Its name", name);
  await person.presses("Open");
  await person.sees("Invite a friend");
}

export const moves = (person, row, col) => person.presses(`Row ${row}, column ${col}: empty`);

export async function winsTopRow(opener, other) {
  for (const col of [1, 2]) {
    await moves(opener, 1, col);
    await moves(other, 2, col);
  }
  await moves(opener, 1, 3);
}

export async function picksIn(person, round, pick) {
  await person.page.getByRole("heading", { name: `Round ${round}`, exact: true }).waitFor();
  await person.picks(pick);
}

/** A player's line in the list of who is at the table, as `person` sees it. */
export const seatOf = (person, name) => person.page.getByRole("listitem").filter({ hasText: name });
