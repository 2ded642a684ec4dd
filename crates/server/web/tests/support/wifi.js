// A network between a browser and the server, which counts its bytes and can go silent.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { ADDRESS } from "./programs.js";

export async function wifiTo(server) {
  const sockets = new Set();
  const dead = new WeakSet();
  let isUp = true;

  const relay = createServer((phone) => {
    const upstream = connect(server.webPort, ADDRESS);
    for (const [from, to] of [
      [phone, upstream],
      [upstream, phone],
    ]) {
      sockets.add(from);
      if (!isUp) dead.add(from);
      from.on("data", (bytes) => {
        if (dead.has(from)) return;
        if (from === upstream) wifi.downloaded += bytes.length;
        to.write(bytes);
      });
      from.on("close", () => dead.has(from) || to.end());
      from.on("error", () => {});
    }
  });
  await once(relay.listen(0, ADDRESS), "listening");
  server.t.after(() => {
    relay.close();
    for (const socket of sockets) socket.destroy();
  });

  const wifi = {
    url: `http://${ADDRESS}:${relay.address().port}`,
    downloaded: 0,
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
