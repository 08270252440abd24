import assert from "node:assert/strict";
import { test } from "node:test";

import { decide } from "../../extension/shared/rule.js";
import { ACTIONS, applyPatch, DEFAULT_SETTINGS, SENSITIVITIES } from "../../extension/shared/settings.js";
import { toVerdict } from "../../extension/shared/verdict.js";

const THRESHOLDS = {
  lenient: { hate: 0.75, offensive: 0.875 },
  balanced: { hate: 0.5, offensive: 0.625 },
  strict: { hate: 0.25, offensive: 0.375 },
};

// The server's own label is wrong on purpose: only the scores may count.
const scored = (hate, offensive, more) => ({
  label: "neither",
  scores: { hate, offensive, neither: 1 - hate - offensive },
  ...more,
});
const HATE = scored(0.9, 0.05);
const OFFENSIVE = scored(0.05, 0.9);
const HARMLESS = scored(0.01, 0.01);
const UNCHECKED = { ...HATE, label: "unchecked", reason: "language" };

const decision = (result, patch = {}, facts = {}) =>
  decide(result, THRESHOLDS, applyPatch(DEFAULT_SETTINGS, patch), facts);
const outcome = (...args) => {
  const { label, action, cause } = decision(...args);
  return `${label} ${action} ${cause}`;
};

test("the defaults blur hate, tag offensive posts and leave the rest", () => {
  assert.equal(outcome(HATE), "hate blur model");
  assert.equal(outcome(OFFENSIVE), "offensive tag model");
  assert.equal(outcome(HARMLESS), "neither leave model");
});

test("a score on the threshold is flagged, and one just under is not", () => {
  assert.equal(decision(scored(0.5, 0)).label, "hate");
  assert.equal(decision(scored(0.499, 0)).label, "neither");
  assert.equal(decision(scored(0, 0.625)).label, "offensive");
  assert.equal(decision(scored(0, 0.624)).label, "neither");
});

test("a post torn between hate and offensive is flagged", () => {
  assert.equal(decision(scored(0.4, 0.4)).label, "offensive");
});

test("each class has its own sensitivity", () => {
  assert.equal(decision(scored(0.3, 0), { hate: { sensitivity: "strict" } }).label, "hate");
  assert.equal(decision(scored(0.3, 0), { offensive: { sensitivity: "strict" } }).label, "neither");
  assert.equal(decision(scored(0, 0.7), { offensive: { sensitivity: "lenient" } }).label, "neither");
});

test("a stricter sensitivity never gives a milder action", () => {
  for (let hate = 0; hate <= 20; hate++) {
    for (let offensive = 0; hate + offensive <= 20; offensive++) {
      const strengths = SENSITIVITIES.map((sensitivity) => {
        const patch = { hate: { sensitivity }, offensive: { sensitivity } };
        return ACTIONS.indexOf(decision(scored(hate / 20, offensive / 20), patch).action);
      });
      assert.deepEqual(strengths, strengths.toSorted());
    }
  }
});

test("allowing swearing spares plain swearing, but no insult, threat or hate", () => {
  const allow = { kinds: { swearing: false } };
  const having = (result, toxicity) => ({ ...result, toxicity: { obscene: 0.9, insult: 0, threat: 0, ...toxicity } });
  assert.equal(outcome(having(OFFENSIVE), allow), "offensive leave allowed");
  assert.equal(outcome(having(OFFENSIVE, { insult: 0.6 }), allow), "offensive tag model");
  assert.equal(outcome(having(OFFENSIVE, { threat: 0.6 }), allow), "offensive tag model");
  assert.equal(outcome(having(HATE), allow), "hate blur model");
});

test("a post that is clearly of no kind counts as its likeliest", () => {
  const faint = { ...OFFENSIVE, toxicity: { obscene: 0.1, insult: 0.3, threat: 0 } };
  assert.equal(decision(faint, { kinds: { swearing: false } }).action, "tag");
  assert.equal(decision(faint, { kinds: { insults: false } }).action, "leave");
});

test("switches spare nothing when the engine gives no kinds or targets", () => {
  const patch = { kinds: { swearing: false, insults: false, threats: false }, targets: { other: false } };
  assert.equal(decision(OFFENSIVE, patch).action, "tag");
});

test("a group's switch spares abuse aimed at that group alone, and never a threat", () => {
  const allow = { targets: { age: false } };
  assert.equal(outcome({ ...HATE, targets: { age: 0.9, gender: 0.1 } }, allow), "hate leave allowed");
  assert.equal(decision({ ...HATE, targets: { age: 0.9, gender: 0.5 } }, allow).action, "blur");
  assert.equal(decision({ ...HATE, targets: { age: 0.2 } }, allow).action, "blur");
  assert.equal(decision({ ...HATE, targets: { age: 0.9 }, toxicity: { threat: 0.8 } }, allow).action, "blur");
});

test("the replies setting only ever softens, and only replies", () => {
  assert.equal(outcome(HATE, { replies: "tag" }, { reply: true }), "hate tag reply");
  assert.equal(outcome(HATE, { replies: "leave" }, { reply: true }), "hate leave reply");
  assert.equal(decision(HATE, { replies: "leave" }).action, "blur");
  assert.equal(decision(HATE, {}, { reply: true }).action, "blur");
  assert.equal(decision(HATE, { replies: "tag", hate: { action: "leave" } }, { reply: true }).action, "leave");
});

test("an unchecked post follows its own setting, whatever its scores", () => {
  assert.equal(outcome(UNCHECKED), "unchecked leave unjudged");
  assert.equal(decision(UNCHECKED, { unchecked: "blur" }).action, "blur");
});

test("with no answer a post is shown, unless the settings fail closed", () => {
  assert.equal(outcome(undefined, { unchecked: "hide" }), "unchecked leave unavailable");
  assert.equal(outcome(undefined, { failClosed: true }), "unchecked blur unavailable");
});

test("a muted word covers any post, and never softens a stronger action", () => {
  assert.equal(outcome(HARMLESS, {}, { muted: true }), "neither blur muted");
  assert.equal(outcome(undefined, {}, { muted: true }), "unchecked blur muted");
  assert.equal(outcome(HATE, { hate: { action: "hide" } }, { muted: true }), "hate hide model");
});

test("a correction beats trust, and trust beats muted words and the model", () => {
  assert.equal(outcome(HATE, {}, { trusted: true, muted: true }), "hate leave trusted");
  assert.equal(outcome(HATE, {}, { correction: "neither", muted: true }), "neither leave corrected");
  assert.equal(outcome(HARMLESS, {}, { correction: "offensive", trusted: true }), "offensive blur corrected");
  assert.equal(decision(HARMLESS, { hate: { action: "hide" } }, { correction: "hate" }).action, "hide");
});

test("a verdict gives the score that was judged, kinds, targets and UTF-16 offsets", () => {
  const result = scored(0.2, 0.7, {
    toxicity: { insult: 0.8 },
    targets: { age: 0.7 },
    spans: [{ start: 2, end: 5, start_utf16: 3, end_utf16: 6, weight: 1 }],
  });
  const { title, detail, spans } = toVerdict(decision(result), result);
  assert.equal(title, "Possibly offensive");
  assert.equal(detail, "90% likely · insults · targets age");
  assert.deepEqual(spans, [{ start: 3, end: 6 }]);
});
