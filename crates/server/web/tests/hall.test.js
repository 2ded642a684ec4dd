// A hall of phones behind one proxy, each with the page's own transport of HTTP requests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPoll } from "../src/connection/poll.js";
import { classOn, numbered } from "./support/crowd.js";
import { caddy, nginx, PROXY_URL, serverBehind } from "./support/proxies.js";

const STUDENTS = 1000;
const ARRIVALS_AT_ONCE = 100;

// The transport names only a path, as a page does.
const fetchUrl = fetch;
globalThis.fetch = (path, options) => fetchUrl(PROXY_URL + path, options);

/** Joins, and picks when a round opens. Gives a promise of the `result` once it is in. */
function student(t, nickname) {
  return new Promise((resolve, reject) => {
    const onMessage = (message) => {
      if (message.type === "ping") poll.send({ type: "pong" });
      if (message.type === "round") poll.send({ type: "guess", round: 1, value: 30 });
      if (message.type === "error") reject(new Error(message.message));
      if (message.type === "table") resolve({ result });
      if (message.type === "class_result") settle(message);
    };
    let settle;
    const result = new Promise((resolveResult) => {
      settle = resolveResult;
    });
    const poll = openPoll(onMessage, () => {
      reject(new Error(`${nickname} was cut off`));
      settle({});
    });
    t.after(poll.close);
    poll.send({ type: "hello", nickname });
    poll.send({ type: "join", name: "econ" });
  });
}

for (const [name, startProxy] of Object.entries({ Caddy: caddy, nginx })) {
  test(`1,000 students play a round through ${name}`, async (t) => {
    const server = await serverBehind(t, startProxy, { heartbeat: 30 });
    const host = await classOn(server, "econ");
    const students = [];
    for (const names = numbered(STUDENTS); names.length > 0;) {
      const arriving = names.splice(0, ARRIVALS_AT_ONCE).map((nickname) => student(t, nickname));
      students.push(...(await Promise.all(arriving)));
    }
    host.send({ type: "next" });
    for (const { result } of students) assert.equal((await result).pick_count, STUDENTS);
  });
}
