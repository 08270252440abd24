import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { applyPatch, DEFAULT_SETTINGS, parseSettings } from "../../extension/shared/settings.js";
import { isSiteEnabled, settingsForSite } from "../../extension/shared/site-settings.js";
import { BUILT_IN_SITES, originsOf, siteOf } from "../../extension/shared/sites.js";

const patched = (patch) => applyPatch(DEFAULT_SETTINGS, patch);

test("settings saved by version 1 open whole", () => {
  const saved = JSON.parse(readFileSync(new URL("settings-v1.json", import.meta.url), "utf8"));
  assert.deepEqual(parseSettings(saved), saved);
});

test("a patch merges objects, replaces lists, removes with null, and leaves its input alone", () => {
  const before = patched({ sites: { "a.org": { enabled: true } }, mutedWords: [{ word: "one" }] });
  const copy = structuredClone(before);
  const after = applyPatch(before, {
    hate: { action: "hide" },
    sites: { "a.org": null },
    mutedWords: [{ word: "two" }],
  });
  assert.deepEqual(after.hate, { action: "hide", sensitivity: "balanced" });
  assert.deepEqual(after.sites, {});
  assert.deepEqual(after.mutedWords, [{ word: "two" }]);
  assert.deepEqual(before, copy);
});

test("a bad value is refused with the name of its field", () => {
  for (const [patch, message] of [
    [{ hate: { action: "explode" } }, /settings\.hate\.action must be one of/],
    [{ hate: null }, /settings\.hate must be an object/],
    [{ faiClosed: true }, /settings\.faiClosed is not known/],
    [{ kinds: { swearing: "no" } }, /settings\.kinds\.swearing must be true or false/],
    [{ mutedWords: [{ word: "ok" }, { word: " " }] }, /settings\.mutedWords\[1\]\.word/],
    [{ mutedWords: Array(20_001).fill({ word: "a" }) }, /more than 20,000 entries/],
    [{ trustedAuthors: [{ site: "x.com", author: "@" }] }, /author must be text/],
    [{ sites: { "*.org": {} } }, /site's name/],
    [{ pausedUntil: -1 }, /pausedUntil/],
    [{ version: 2 }, /newer Feedveil/],
    [JSON.parse('{"__proto__": {"allSites": true}}'), /__proto__ is not known/],
  ]) {
    assert.throws(() => patched(patch), { name: "FeedveilError", message });
  }
});

test("the server must be on this computer", () => {
  for (const server of ["http://127.0.0.1:9000/", " localhost:9000 ", "HTTP://LOCALHOST:9000/v1/health"]) {
    assert.equal(patched({ server }).server, "http://127.0.0.1:9000");
  }
  for (const server of [
    "example.org",
    "http://127.0.0.1.example.org",
    "http://127.0.0.1@example.org",
    "192.0.2.1",
    "file:///",
  ]) {
    assert.throws(() => patched({ server }), /must be on this computer/);
  }
});

test("one author or word, however it is typed, is kept once", () => {
  const trustedAuthors = ["@Ann", "\u202aann\u202c", "u/ANN"].map((author) => ({ site: "twitter.com", author }));
  assert.deepEqual(patched({ trustedAuthors }).trustedAuthors, [{ site: "x.com", author: "ann" }]);
  assert.deepEqual(patched({ mutedWords: [{ word: "Art", until: 5 }, { word: "art" }] }).mutedWords, [{ word: "art" }]);
});

test("a site overrides only what it names", () => {
  const settings = patched({ hate: { sensitivity: "strict" }, sites: { "x.com": { hate: { action: "tag" } } } });
  assert.deepEqual(settingsForSite(settings, "x.com").hate, { action: "tag", sensitivity: "strict" });
  assert.equal(settingsForSite(settings, "bsky.app").hate.action, "blur");
});

test("a site's own switch beats the defaults and the switch for all sites", () => {
  const all = patched({ allSites: true, sites: { "a.org": { enabled: false } } });
  const enabled = (settings) => ["x.com", "a.org", "constructor"].filter((site) => isSiteEnabled(settings, site));
  assert.deepEqual(enabled(DEFAULT_SETTINGS), ["x.com"]);
  assert.deepEqual(enabled(all), ["x.com", "constructor"]);
});

test("addresses map to sites", () => {
  assert.equal(siteOf("https://old.reddit.com/r/a"), "reddit.com");
  assert.equal(siteOf("http://www.Example.org:8080/"), "example.org");
  assert.equal(siteOf("about:blank"), undefined);
});

test("the manifest asks for the built-in sites and the loopback address, and no more", () => {
  const manifest = JSON.parse(readFileSync(new URL("../../extension/manifest.json", import.meta.url), "utf8"));
  const origins = [...BUILT_IN_SITES.keys()].flatMap(originsOf);
  assert.deepEqual(manifest.host_permissions, ["http://127.0.0.1/*", ...origins]);
  for (const { matches } of manifest.content_scripts) assert.deepEqual(matches, origins);
});
