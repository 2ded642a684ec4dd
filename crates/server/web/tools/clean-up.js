import { closeBrowser } from "../tests/support/browser.js";

/** For a program that is not a test: gives `action` the `after` that the helpers clean up with. */
export async function withCleanUp(action) {
  const steps = [];
  try {
    await action({ after: (step) => steps.push(step) });
  } finally {
    for (const step of steps) await step();
    await closeBrowser();
  }
}
