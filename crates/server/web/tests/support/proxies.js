// Real reverse proxies in front of a server's page, each as its shortest recipe sets it up.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ADDRESS, newFolder, onPath, Program, Server } from "./programs.js";

// The namespace is this test run's own, so the ports are free.
const PORT = 8080;
const WEB_PORT = 13338;
export const PROXY_URL = `http://${ADDRESS}:${PORT}`;

/** A server with a public address, which the proxy has. */
export async function serverBehind(t, startProxy, options) {
  const own = { bind: "0.0.0.0", "web-port": WEB_PORT, "public-url": PROXY_URL };
  await startProxy(t);
  return Server.start(t, { ...own, ...options });
}

export async function caddy(t) {
  const args = ["reverse-proxy", "--from", `:${PORT}`, "--to", `127.0.0.1:${WEB_PORT}`];
  await new Program(t, onPath("caddy"), args).sees(/caddy proxying/i);
}

/** It has no upgrade headers, so no WebSocket gets through. */
export async function nginx(t) {
  const folder = newFolder();
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const config = `daemon off; master_process off; pid pid; error_log stderr info;
    events { worker_connections 8192; }
    http {
      access_log off;
      ${paths.map((name) => `${name}_temp_path ${name};`).join(" ")}
      server {
        listen ${PORT};
        location / {
          proxy_pass http://127.0.0.1:${WEB_PORT};
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  const args = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  await new Program(t, onPath("nginx"), args).sees(/getrlimit/);
}
