// The real executables, as child processes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The one that run-tests.sh adds. */
export const ADDRESS = "192.168.1.20";
export const ROOT = fileURLToPath(new URL("../../../../..", import.meta.url));
/** How long anything may take before a test gives up. No test asserts a speed. */
export const PATIENCE_MS = 30000;

const PROGRAMS = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

const interfaces = networkInterfaces();
assert(
  Object.keys(interfaces).join() === "lo" && interfaces.lo.some((it) => it.address === ADDRESS),
  "Run this through run-tests.sh, which keeps it off the real network.",
);

export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  assert(found, `Install ${names[0]}; docs/page.md lists the packages.`);
  return found;
}

const scratch = mkdtempSync(join(tmpdir(), "parlor-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

export class Program {
  output = "";
  #read = 0;

  /** It is killed when the test `t` ends. */
  constructor(t, path, args, env = {}) {
    const home = newFolder();
    const options = { env: { ...process.env, HOME: home, XDG_CONFIG_HOME: home, ...env } };
    this.child = spawn(resolve(PROGRAMS, path), args.map(String), options);
    this.exited = once(this.child, "exit");
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.output += text;
        this.child.emit("output");
      });
    }
    t.after(() => this.kill());
  }

  /** Waits for output after whatever was last waited for. */
  async sees(pattern) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    for (;;) {
      const match = pattern.exec(this.output.slice(this.#read));
      if (match) {
        this.#read += match.index + match[0].length;
        return match;
      }
      await once(this.child, "output", { signal }).catch(() =>
        assert.fail(`${pattern} never came in:\n${this.output}`),
      );
    }
  }

  types(line) {
    this.child.stdin.write(`${line}\n`);
  }

  async kill(signal = "SIGKILL") {
    this.child.kill(signal);
    await this.exited;
  }
}

export class Server {
  port = 0;
  webPort = 0;
  folder = newFolder();

  /** Its clocks are slow, so that a busy machine loses no game on time. */
  static async start(t, options = {}) {
    const server = new Server();
    server.t = t;
    server.options = { "move-time": 300, "round-time": 300, "start-wait": 300, ...options };
    await server.run();
    return server;
  }

  /** Starts it, or starts it again with the same ports and folder. */
  async run() {
    const { port, webPort, folder } = this;
    const options = {
      bind: ADDRESS,
      port,
      "web-port": webPort,
      "data-dir": folder,
      ...this.options,
    };
    const args = Object.entries(options).flatMap(([name, value]) =>
      value === true ? [`--${name}`] : [`--${name}`, value],
    );
    this.program = new Program(this.t, "gameserver", args);
    await this.program.sees(/^(?=.*Connect to \S+\s)(?=.*Web page: http:\S+\s)/s);
    this.port = Number(/Connect to [\d.]+:(\d+)/.exec(this.program.output)[1]);
    this.webPort = Number(/Web page: http:\/\/[\d.]+:(\d+)/.exec(this.program.output)[1]);
    this.url = `http://${ADDRESS}:${this.webPort}`;
  }

  /** Starts `gameclient` or `gamebot` against it. */
  connect(name, ...args) {
    return new Program(this.t, name, [...args, "--server", `${ADDRESS}:${this.port}`]);
  }
}
