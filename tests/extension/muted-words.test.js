import assert from "node:assert/strict";
import { test } from "node:test";

import { mutedWordMatcher } from "../../extension/background/muted-words.js";

const CASES = [
  ["art", ["Modern ART!", "#art", "art's place", "(art)", "ａｒｔ", "a\u200brt"], ["party", "artist", "éart", "art2"]],
  ["season finale", ["the Season\n  finale"], ["season", "season finales", "season of the finale"]],
  ["café", ["cafe\u0301 noir"], ["cafés", "caf"]],
  ["c++", ["I like C++."], ["c", "abc++"]],
  [".*", ["a .* b"], ["anything."]],
  ["don't", ["I don’t"], ["don"]],
  ["кот", ["Мой КОТ"], ["который"]],
  ["राम", ["जय राम जी"], ["आराम", "रामायण"]],
  ["猫", ["私は猫が好き"], ["私は犬が好き"]],
  ["art", ["私はartが好き"], []],
  ["❤", ["so much❤️"], ["so much"]],
  ["\u200b", [], ["anything", ""]],
];

for (const [word, muted, spared] of CASES) {
  test(`muting ${JSON.stringify(word)}`, () => {
    const isMuted = mutedWordMatcher([{ word }]);
    assert.deepEqual(
      [...muted, ...spared].filter((text) => isMuted(text, 0)),
      muted,
    );
  });
}

test("a timed word runs out", () => {
  const isMuted = mutedWordMatcher([{ word: "art", until: 100 }]);
  assert.equal(isMuted("art", 99), true);
  assert.equal(isMuted("art", 100), false);
});

test("among random words, a text is muted exactly when it holds a listed one", () => {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const word = () => Array.from({ length: 1 + random(4) }, () => "abé"[random(3)]).join("");
  for (let round = 0; round < 500; round++) {
    const [listed, words] = [Array.from({ length: 3 }, word), Array.from({ length: 5 }, word)];
    const isMuted = mutedWordMatcher(listed.map((word) => ({ word })));
    const text = words.join([" ", ", ", "\n", "-"][random(4)]).toUpperCase();
    assert.equal(
      isMuted(text, 0),
      words.some((word) => listed.includes(word)),
      text,
    );
  }
});
