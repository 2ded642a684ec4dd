// The transport for where no WebSocket gets through: "HTTP requests" in docs/protocol.md.

import { MAX_POLL_BYTES } from "../limits.js";
import { newSecret } from "../secret.js";

/** @type {import("../../types.js").OpenTransport} */
export function openPoll(onMessage, onEnd) {
  const key = newSecret();
  const aborter = new AbortController();
  /** @type {Blob[]} requests from number `delivered` on, which the server may not have yet */
  const outbox = [];
  let delivered = 0;
  let posted = 0;
  let received = 0;
  let openPosts = 0;

  async function post() {
    const lines = firstThatFit(outbox);
    const end = delivered + lines.length;
    const firstMessage = received;
    posted = Math.max(posted, end);
    openPosts++;
    const text = await fetch("/poll", {
      method: "POST",
      headers: { "Parlor-Poll": `${key} ${delivered} ${firstMessage}` },
      body: new Blob(lines),
      signal: aborter.signal,
    })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    openPosts--;
    if (aborter.signal.aborted) return;
    if (text === null) return onEnd();

    delivered += outbox.splice(0, end - delivered).length;
    // Responses overlap when one request overtakes another.
    const messages = text.split("\n").filter(Boolean);
    for (const line of messages.slice(received - firstMessage)) {
      received++;
      if (!aborter.signal.aborted) onMessage(JSON.parse(line));
    }
    postIfNeeded();
  }

  // After the current task, so that requests which are made together travel together.
  function postIfNeeded() {
    queueMicrotask(() => {
      const hasNews = delivered + firstThatFit(outbox).length > posted;
      if (!aborter.signal.aborted && (hasNews || openPosts === 0)) post();
    });
  }

  postIfNeeded();
  return {
    send(request) {
      outbox.push(new Blob([JSON.stringify(request), "\n"]));
      postIfNeeded();
    },
    close: () => aborter.abort(),
  };
}

/** @param {Blob[]} lines */
function firstThatFit(lines) {
  let bytes = 0;
  return lines.filter((line, index) => {
    bytes += line.size;
    return index === 0 || bytes <= MAX_POLL_BYTES;
  });
}
