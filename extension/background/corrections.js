// The user's own labels, by text: a corrected post stays corrected wherever it turns up.
import { FeedveilError } from "../shared/errors.js";
import * as is from "../shared/schema.js";
import { openStore } from "./database.js";
import { announce } from "./events.js";
import { remembered } from "./remembered.js";
import { MAX_TEXT_LENGTH } from "./server.js";

/** @import {Correction} from "../shared/messages.js" */

const RECORD_VERSION = 1;
const MAX_CORRECTIONS = 20_000;
const store = openStore("feedveil-corrections");

/** @param {string} text */
const keyOf = (text) => text.normalize().replace(/\s+/g, " ").trim();

const loaded = remembered(async () => {
  /** @type {Correction[]} */
  const records = await store.getAll();
  return new Map(records.map((record) => [keyOf(record.text), record]));
});

/** @param {string[]} texts */
export async function correctionsOf(texts) {
  const corrections = await loaded.get();
  return texts.map((text) => corrections.get(keyOf(text))?.label);
}

export async function listCorrections() {
  return [...(await loaded.get()).values()].sort((first, second) => second.time - first.time);
}

/**
 * @param {{text: unknown, label: unknown}} correction A null label forgets the correction.
 * @param {string} [site]
 */
export async function setCorrection(correction, site = "") {
  const text = is.text(MAX_TEXT_LENGTH)(correction.text, "The post");
  const key = keyOf(text);
  const corrections = await loaded.get();
  if (correction.label === null) {
    await store.delete(key);
    corrections.delete(key);
  } else {
    const label = is.oneOf(["hate", "offensive", "neither"])(correction.label, "The label");
    if (corrections.size >= MAX_CORRECTIONS && !corrections.has(key)) {
      throw new FeedveilError("full", "The list of corrections is full. Export it and clear it in the settings.");
    }
    const record = { version: RECORD_VERSION, text, site, time: Date.now(), ...corrections.get(key), label };
    await store.put(key, record);
    corrections.set(key, record);
  }
  await announce("verdicts");
}

export async function clearCorrections() {
  await store.clear();
  loaded.forget();
  await announce("verdicts");
}
