// A network between a browser and the server. It counts what passes, and can be slow, go silent,
// or hang WebSockets.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ADDRESS } from "./programs.js";

/**
 * With `roundTripMs`, each packet takes half of that, and a new connection a whole one more.
 * `hangs` is "before" or "after" a WebSocket's greeting.
 */
export async function wifiTo(server, { roundTripMs = 0, hangs } = {}) {
  const sockets = new Set();
  const dead = new WeakSet();
  let isUp = true;

  function carry(from, to, notBefore, onBytes) {
    let inOrder = Promise.resolve();
    const later = (action) => {
      const arrival = Math.max(performance.now(), notBefore) + roundTripMs / 2;
      inOrder = inOrder.then(() => roundTripMs && sleep(arrival - performance.now())).then(action);
    };
    sockets.add(from);
    if (!isUp) dead.add(from);
    from.on("data", (bytes) => {
      if (dead.has(from)) return;
      onBytes(bytes);
      later(() => to.write(bytes));
    });
    from.on("close", () => dead.has(from) || later(() => to.end()));
    from.on("error", () => {});
  }

  const relay = createServer({ noDelay: true }, (phone) => {
    const upstream = connect({ port: server.webPort, host: ADDRESS, noDelay: true });
    carry(phone, upstream, performance.now() + roundTripMs, (bytes) => {
      const [, path] = /^(?:GET|POST) (\S+)/.exec(bytes.toString("latin1", 0, 200)) ?? [];
      if (path) wifi.requests.push(path);
      if (path === "/ws" && hangs) dead.add(hangs === "before" ? upstream : phone);
    });
    carry(upstream, phone, 0, (bytes) => {
      wifi.downloaded += bytes.length;
    });
  });
  await once(relay.listen(0, ADDRESS), "listening");
  server.t.after(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });

  const wifi = {
    url: `http://${ADDRESS}:${relay.address().port}`,
    downloaded: 0,
    /** The path of each. */
    requests: [],
    /** Neither end is told, as when a phone walks out of range. */
    cut() {
      isUp = false;
      for (const socket of sockets) dead.add(socket);
    },
    restore() {
      isUp = true;
      for (const socket of sockets) if (dead.has(socket)) socket.destroy();
    },
  };
  return wifi;
}
