/**
 * A short name for a text, so that it can be recognised without being kept.
 * @param {string} text
 */
export async function digest(text) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(hash, 0, 12)));
}
