// The page's scripts as syntax trees, for the checks that look through them.

import { readdirSync, readFileSync } from "node:fs";
import { parse } from "acorn";
import { full } from "acorn-walk";

const FOLDER = new URL("../src/", import.meta.url);

/** Calls `visit` with every node of every script, and the file and line that it is on. */
export function visitSources(visit) {
  for (const file of readdirSync(FOLDER, { recursive: true })) {
    if (!file.endsWith(".js")) continue;
    const options = { ecmaVersion: "latest", sourceType: "module", locations: true };
    const tree = parse(readFileSync(new URL(file, FOLDER), "utf8"), options);
    full(tree, (node) => visit(node, `src/${file}:${node.loc.start.line}`));
  }
}

export function report(faults) {
  for (const fault of new Set(faults)) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
}
