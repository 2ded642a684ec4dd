// The page's scripts as syntax trees, for the tools that look through them.

import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { parse } from "acorn";
import { full } from "acorn-walk";

const FOLDER = new URL("../src/", import.meta.url);

/** Calls `visit` with every node of every script, its file and line, and its file. */
export function visitSources(visit) {
  for (const file of readdirSync(FOLDER, { recursive: true })) {
    if (!file.endsWith(".js")) continue;
    const options = { ecmaVersion: "latest", sourceType: "module", locations: true };
    const tree = parse(readFileSync(new URL(file, FOLDER), "utf8"), options);
    const path = `src/${file.replaceAll(sep, "/")}`;
    full(tree, (node) => visit(node, `${path}:${node.loc.start.line}`, path));
  }
}

export function report(faults) {
  for (const fault of new Set(faults)) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
}
