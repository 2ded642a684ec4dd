/** 32 random hexadecimal digits. Plain HTTP has no `crypto.randomUUID`. */
export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
