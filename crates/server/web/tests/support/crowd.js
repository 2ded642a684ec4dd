// Players without a browser, for filling a class with chosen picks.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { ADDRESS, PATIENCE_MS } from "./programs.js";

export class Peer extends EventEmitter {
  #inbox = [];

  static async named(server, nickname, localAddress = ADDRESS) {
    const peer = new Peer();
    peer.socket = connect({ port: server.port, host: ADDRESS, localAddress, noDelay: true });
    server.t.after(() => peer.socket.destroy());
    const lines = createInterface(peer.socket);
    lines.on("line", (line) => peer.#receive(JSON.parse(line)));
    // Some tests kill the server.
    lines.on("error", () => {});
    const { server: serverId } = await peer.ask({ type: "hello", nickname }, "greeting");
    const { player, ticket } = await peer.next("welcome");
    return Object.assign(peer, { serverId, player, ticket });
  }

  #receive(message) {
    if (message.type === "ping") return this.send({ type: "pong" });
    this.#inbox.push(message);
    this.emit("message");
  }

  send(request) {
    this.socket.write(`${JSON.stringify(request)}\n`);
  }

  /** Skips to the next message of a type. */
  async next(type) {
    for (;;) {
      const message = this.#inbox.shift();
      if (message?.type === type) return message;
      assert.notEqual(message?.type, "error", message?.message);
      if (!message) await once(this, "message", { signal: AbortSignal.timeout(PATIENCE_MS) });
    }
  }

  ask(request, type) {
    this.send(request);
    return this.next(type);
  }
}

/** A host without a browser. `settings` are the fields of `host`. */
export async function classOn(server, name, settings) {
  const host = await Peer.named(server, "Host");
  host.game = (await host.ask({ type: "host", name, ...settings }, "table")).game;
  return host;
}

export function joinAll(server, name, nicknames, answer) {
  const join = async (nickname) => {
    const peer = await Peer.named(server, nickname);
    await peer.ask({ type: "join", name, answer }, "table");
    return peer;
  };
  return Promise.all(nicknames.map(join));
}

/** The first students each make one of `picks` in the round that opens next. */
export function pickAll(students, picks) {
  const pick = async (value, index) => {
    const { round } = await students[index].next("round");
    await students[index].ask({ type: "guess", round, value }, "guessed");
  };
  return Promise.all(picks.map(pick));
}

export const numbered = (length) => Array.from({ length }, (_, index) => `Student${index + 1}`);
