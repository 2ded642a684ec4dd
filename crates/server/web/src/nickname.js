import { MAX_NICKNAME_CHARS } from "./limits.js";

const NOT_IN_A_NICKNAME = /[^\p{L}\p{N}\p{M}\u200C\u200D]/gu;
// Arabic has no capitals, and its letters join. A non-joiner keeps two words apart.
const BETWEEN_ARABIC_WORDS = /(\p{Script=Arabic})\s+(?=\p{Script=Arabic})/gu;

/**
 * `AnaMaria` for `Ana Maria`. A long name loses its middle, and then keeps at least half of the
 * room for its surname.
 * @param {string} typed
 */
export function nicknameFor(typed) {
  const words = typed.normalize().replace(BETWEEN_ARABIC_WORDS, "$1\u200C ").split(/\s+/);
  const names = words.map((word) => [...word.replace(NOT_IN_A_NICKNAME, "")]);
  const [first = [], ...rest] = names.filter((letters) => letters.length > 0);
  while (rest.length > 1 && first.length + rest.flat().length > MAX_NICKNAME_CHARS) rest.shift();
  const others = rest.flat();
  const room = MAX_NICKNAME_CHARS - Math.min(others.length, MAX_NICKNAME_CHARS / 2);
  return [...first.slice(0, room), ...others].slice(0, MAX_NICKNAME_CHARS).join("");
}
