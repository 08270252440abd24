// Whole-word matching of muted words and phrases, in time that does not grow with the length of the list.

/** @import {MutedWord} from "../shared/settings.js" */

// Scripts written without spaces have no word edges to find, so each character counts as a word.
const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{Script=${script}}`)
  .join("");
const TOKEN = new RegExp(`[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+|\\S`, "gv");

/** @param {string} text */
function tokensOf(text) {
  const plain = text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return plain.replaceAll("’", "'").toLowerCase().match(TOKEN) ?? [];
}

/**
 * @param {MutedWord[]} mutedWords
 * @returns {(text: string, now: number) => boolean}
 */
export function mutedWordMatcher(mutedWords) {
  /** @type {Map<string, number>} */
  const endOfPhrase = new Map();
  /** @type {Map<string | undefined, Set<number>>} */
  const lengthsByFirstToken = new Map();
  for (const { word, until = Infinity } of mutedWords) {
    const tokens = tokensOf(word);
    const phrase = tokens.join(" ");
    endOfPhrase.set(phrase, Math.max(until, endOfPhrase.get(phrase) ?? 0));
    lengthsByFirstToken.set(tokens[0], (lengthsByFirstToken.get(tokens[0]) ?? new Set()).add(tokens.length));
  }
  if (endOfPhrase.size === 0) return () => false;

  return (text, now) =>
    tokensOf(text).some((token, start, tokens) =>
      [...(lengthsByFirstToken.get(token) ?? [])].some(
        (length) => (endOfPhrase.get(tokens.slice(start, start + length).join(" ")) ?? 0) > now,
      ),
    );
}
