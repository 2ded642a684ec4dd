// A presenter's clicker sends Page Down and Page Up, or the arrow keys.

/** @param {KeyboardEvent} event */
export function isForward(event) {
  // Space belongs to whichever control has the focus.
  const isFreeSpace = event.key === " " && !isOn(event, "button, a, summary");
  return claim(event, isFreeSpace || event.key === "PageDown" || event.key === "ArrowRight");
}

/** @param {KeyboardEvent} event */
export function isBack(event) {
  return claim(event, event.key === "PageUp" || event.key === "ArrowLeft");
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} matches
 */
function claim(event, matches) {
  if (!matches || isOn(event, "input, select")) return false;
  event.preventDefault();
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @param {string} selector
 */
const isOn = ({ target }, selector) => target instanceof Element && target.matches(selector);

/** @param {KeyboardEvent} event */
export const isFullScreenKey = (event) => claim(event, event.key.toLowerCase() === "f");

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}
