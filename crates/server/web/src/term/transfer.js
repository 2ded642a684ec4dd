// Files to and from the server, in parts that fit a message.

import { ask, problemOf, Refusal } from "../connection/index.js";
import { saveFile } from "../debrief/save-file.js";
import { h } from "../dom.js";
import { MAX_UPLOAD_BYTES, UPLOAD_PART_BYTES } from "../limits.js";
import { notify, state, update } from "../store.js";
import { percent, refusalText, t } from "../words.js";

/** @import { FilePart } from "../../types.js" */

// Waiting for each part's reply would take a round trip for every 3 KB.
const PARTS_AT_ONCE = 16;
const MEGABYTE = 2 ** 20;

/** @type {string} what is going on, while a transfer is */
let status = "";

/** @param {string} text */
function report(text) {
  status = text;
  update();
}

export const isTransferring = () => status !== "";

export const statusLine = () => h("p.muted", { role: "status" }, status);

/**
 * Runs `steps` unless a transfer is under way, since the server keeps one file for a connection.
 * @param {() => Promise<unknown>} steps
 */
export async function transfer(steps) {
  if (isTransferring()) return;
  update({ problem: null });
  report(t("records.file.working"));
  try {
    await steps();
  } catch (error) {
    const problem = problemOf(error);
    if (state.dialog) update({ problem });
    else notify(refusalText(problem));
  } finally {
    report("");
  }
}

/** @param {Blob} file */
export async function upload(file) {
  if (file.size > MAX_UPLOAD_BYTES) {
    const megabytes = MAX_UPLOAD_BYTES / MEGABYTE;
    throw new Refusal({ ...BAD_FILE, cause: "file_too_large", megabytes });
  }
  const bytes = new Uint8Array(await file.arrayBuffer().catch(unreadable));
  if (bytes.length === 0) throw new Refusal({ ...BAD_FILE, cause: "empty_file" });
  let offset = 0;
  while (offset < bytes.length) {
    report(t("records.file.sending", { share: percent((100 * offset) / bytes.length) }));
    const sent = [];
    for (; offset < bytes.length && sent.length < PARTS_AT_ONCE; offset += UPLOAD_PART_BYTES) {
      const part = bytes.subarray(offset, offset + UPLOAD_PART_BYTES);
      sent.push(ask({ type: "upload", offset, data: btoa(String.fromCharCode(...part)) }));
    }
    await Promise.all(sent);
  }
  report(t("records.file.working"));
}

const BAD_FILE = /** @type {const} */ ({ type: "error", code: "bad_file", message: "" });

/** @returns {never} */
function unreadable() {
  throw new Refusal({ ...BAD_FILE, cause: "unreadable_file" });
}

/**
 * Fetches a file part by part, and saves it.
 * @param {(offset: number) => Promise<FilePart>} partAt
 */
export async function download(partAt) {
  const parts = [];
  let offset = 0;
  for (;;) {
    const { data, size, name } = await partAt(offset);
    const bytes = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
    parts.push(bytes);
    offset += bytes.length;
    if (offset >= size)
      return saveFile(new Blob(parts, { type: "application/octet-stream" }), name);
  }
}
