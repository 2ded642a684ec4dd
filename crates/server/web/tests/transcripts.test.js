// The page must follow a table as the terminal does. Both are tested against the same transcripts
// of the real server.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { apply } from "../src/table.js";

const folder = new URL("../../../core-rules/tests/transcripts/", import.meta.url);

/** Without the envelope, and without the fields that the server may as well leave out. */
function essentials({ type, saved, ...table }) {
  const isEmpty = (value) => value === null || value === false || value?.length === 0;
  return JSON.parse(JSON.stringify(table, (_, value) => (isEmpty(value) ? undefined : value)));
}

for (const name of readdirSync(folder)) {
  test(`the events of ${name} lead to the table that the server gives afresh`, () => {
    const lines = readFileSync(new URL(name, folder), "utf8").trim().split("\n");
    let table;
    for (const [index, line] of lines.entries()) {
      const message = JSON.parse(line);
      if (message.fresh) {
        const at = { line: index + 1 };
        assert.deepEqual({ ...at, ...essentials(table) }, { ...at, ...essentials(message.fresh) });
      } else table = message.type === "table" ? message : apply(table, message);
    }
  });
}
