// SVG neither wraps text nor cuts it short, so charts measure it.

/** Of a chart's text, unless its class says otherwise. */
const USUAL_SIZE = 14;
export const FONT_FAMILY = "system-ui, Helvetica, Arial, sans-serif";
// Chinese and Japanese have no spaces, and a line may end after any of their characters.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`\s*(?:[${UNSPACED}][\p{P}ー]*|[^\s${UNSPACED}]+)`, "gu");

const ruler = document.createElement("canvas").getContext("2d");

/**
 * @param {string} text
 * @param {number} [size]
 * @param {"normal" | "bold"} [weight]
 */
export function textWidth(text, size = USUAL_SIZE, weight = "normal") {
  if (!ruler) return text.length * size;
  ruler.font = `${weight} ${size}px ${FONT_FAMILY}`;
  return ruler.measureText(text).width;
}

/**
 * The lines of `text`, each as full as `width` allows.
 * @param {string} text
 * @param {number} width
 * @param {number} [size]
 * @param {"normal" | "bold"} [weight]
 */
export function wrap(text, width, size, weight) {
  const lines = [];
  let line = "";
  for (const word of text.match(WORD) ?? []) {
    if (line && textWidth(line + word, size, weight) > width) {
      lines.push(line);
      line = word.trimStart();
    } else {
      line += word;
    }
  }
  return line ? [...lines, line] : lines;
}

/**
 * @param {string} text
 * @param {number} width
 */
export function shorten(text, width) {
  if (textWidth(text) <= width) return text;
  const letters = [...text];
  while (letters.length > 1 && textWidth(`${letters.join("")}…`) > width) letters.pop();
  return `${letters.join("")}…`;
}
