// Classes that are played without a browser, and then looked at in one.

import { execFileSync } from "node:child_process";
import { device, Person, PROJECTOR } from "./browser.js";
import { pickAll } from "./crowd.js";
import { onPath } from "./programs.js";

/** Each of `rounds` has a pick for every student, so that it closes by itself. */
export async function play(host, students, rounds) {
  for (const picks of rounds) {
    host.send({ type: "next" });
    await pickAll(students, picks);
    await host.next("class_result");
  }
}

/** The peer's ticket in a browser, which takes the peer's place. */
export async function inBrowser(server, peer, path, options = PROJECTOR) {
  const context = await device(server.t, options);
  const key = `parlor.${path.startsWith("/host") ? "host" : "player"}.${peer.serverId}`;
  const tickets = JSON.stringify([{ ticket: peer.ticket, nickname: peer.player.nickname }]);
  const person = await Person.at(`${server.url}/nowhere`, context);
  await person.page.evaluate((pair) => localStorage.setItem(...pair), [key, tickets]);
  await person.page.goto(server.url + path);
  await person.presses("Continue here");
  return person;
}

/** The XML of a workbook's sheets, with their text. */
export const unzipped = (path) =>
  execFileSync(onPath("unzip"), ["-p", path, "xl/*.xml"], { encoding: "utf8", maxBuffer: 2 ** 28 });
