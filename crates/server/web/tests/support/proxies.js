// Real reverse proxies in front of a server's page, each as its shortest recipe sets it up.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ADDRESS, newFolder, onPath, Program } from "./programs.js";

// The namespace is this test run's own, so the port is free.
const PORT = 8080;
export const PROXY_URL = `http://${ADDRESS}:${PORT}`;

export async function caddy({ t, webPort }) {
  const args = ["reverse-proxy", "--from", PROXY_URL, "--to", `127.0.0.1:${webPort}`];
  await new Program(t, onPath("caddy"), args).sees(/caddy proxying/i);
}

/** It has no upgrade headers, so no WebSocket gets through. */
export async function nginx({ t, webPort }) {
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
          proxy_pass http://127.0.0.1:${webPort};
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }
      }
    }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  const args = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  await new Program(t, onPath("nginx"), args).sees(/getrlimit/);
}
