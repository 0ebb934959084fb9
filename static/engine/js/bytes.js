/** The player's share of a game's seed, in hexadecimal. */
export function randomBytes() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
