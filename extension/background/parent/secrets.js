// Hashing of PINs and codes.

/** @typedef {{algorithm: "PBKDF2-SHA-256", iterations: number, salt: string, hash: string}} HashedSecret */

// OWASP's figure for PBKDF2-SHA-256, the only slow hash that Web Crypto has in both browsers.
const ITERATIONS = 600_000;
// 32 signs without I, O, 0 and 1, which are misread when copied by hand.
const CODE_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const CODE_GROUPS = 5;

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {ArrayBuffer} bytes */
const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} secret
 * @param {string} salt
 * @param {number} iterations
 */
async function derive(secret, salt, iterations) {
  const key = await crypto.subtle.importKey("raw", utf8(secret), "PBKDF2", false, ["deriveBits"]);
  return hex(
    await crypto.subtle.deriveBits({ name: "PBKDF2", hash: "SHA-256", salt: utf8(salt), iterations }, key, 256),
  );
}

/**
 * @param {string} secret
 * @returns {Promise<HashedSecret>}
 */
export async function hashSecret(secret) {
  const salt = hex(crypto.getRandomValues(new Uint8Array(16)).buffer);
  return { algorithm: "PBKDF2-SHA-256", iterations: ITERATIONS, salt, hash: await derive(secret, salt, ITERATIONS) };
}

/**
 * @param {string} secret
 * @param {HashedSecret} stored
 */
export async function matches(secret, stored) {
  return (await derive(secret, stored.salt, stored.iterations)) === stored.hash;
}

/** A random code of 100 bits, such as `K7QD-2MXA-…`. */
export function newCode() {
  const group = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(4)), (byte) => CODE_ALPHABET[byte % 32]).join("");
  return Array.from({ length: CODE_GROUPS }, group).join("-");
}

/**
 * The code without the case, spaces and dashes that it was typed with.
 * @param {string} code
 */
export function bareCode(code) {
  return code.toUpperCase().replace(/[^A-Z0-9]/g, "");
}

/**
 * The form in which a policy holds its set-up code. Anyone can read a policy, but 100 random bits need no slow hash.
 * @param {string} code
 */
export async function setupCodeHash(code) {
  return hex(await crypto.subtle.digest("SHA-256", utf8(bareCode(code))));
}
