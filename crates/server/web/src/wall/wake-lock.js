import { useEffect } from "../effects.js";

/** Keeps the screen on through a discussion. Browsers allow it on HTTPS and on `localhost`. */
export function useWakeLock() {
  useEffect("wake lock", () => {
    let lock = requestLock();
    // The browser lets go of it whenever the tab is hidden.
    const renew = () => {
      if (!document.hidden) lock = requestLock();
    };
    document.addEventListener("visibilitychange", renew);
    return async () => {
      document.removeEventListener("visibilitychange", renew);
      (await lock)?.release();
    };
  });
}

// A low battery is reason enough for a refusal, and the wall works without.
const requestLock = () => navigator.wakeLock?.request("screen").catch(() => undefined);
