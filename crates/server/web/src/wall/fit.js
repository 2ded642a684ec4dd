import { useEffect } from "../effects.js";

const SIZES = ["1em", "0.9em", "0.8em", "0.7em", "0.6em", "0.5em"];

/**
 * The wall does not scroll, so a stage's text is set smaller until it fits the room that a message,
 * the chat or a warning has left.
 * @param {string} content changes whenever the text may need more lines or fewer
 */
export function useFittedText(content) {
  useEffect(`fit ${content}`, () => {
    const box = document.querySelector(".fitted");
    if (!(box instanceof HTMLElement)) return;
    const observer = new ResizeObserver(() => {
      for (const size of SIZES) {
        box.style.fontSize = size;
        if (box.scrollHeight <= box.clientHeight + 1) break;
      }
    });
    observer.observe(box, { box: "border-box" });
    return () => observer.disconnect();
  });
}
