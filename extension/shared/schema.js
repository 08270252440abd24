// Parsers for data from files and messages. Each returns a clean copy, or throws an error that names the field.
import { FeedveilError } from "./errors.js";

/**
 * @template T
 * @typedef {(value: unknown, path: string) => T} Parser
 */

/**
 * @param {string} path
 * @param {string} problem
 */
export function invalid(path, problem) {
  return new FeedveilError("invalid", `${path} ${problem}.`);
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {Parser<boolean>} */
export const boolean = (value, path) => {
  if (typeof value !== "boolean") throw invalid(path, "must be true or false");
  return value;
};

/** @type {Parser<number>} */
export const wholeNumber = (value, path) => {
  if (typeof value !== "number" || !Number.isSafeInteger(value) || value < 0) {
    throw invalid(path, "must be a whole number, 0 or more");
  }
  return value;
};

/**
 * @param {number} maxLength
 * @returns {Parser<string>}
 */
export const text = (maxLength) => (value, path) => {
  if (typeof value !== "string" || !value.trim()) throw invalid(path, "must be text, and not empty");
  if (value.length > maxLength) throw invalid(path, `is longer than ${maxLength.toLocaleString("en")} characters`);
  return value;
};

/**
 * @template {string} T
 * @param {readonly T[]} choices
 * @returns {Parser<T>}
 */
export const oneOf = (choices) => (value, path) => {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw invalid(path, `must be one of ${choices.join(", ")}`);
  return choice;
};

/**
 * @template T
 * @param {Parser<T>} parse
 * @returns {Parser<T | undefined>}
 */
export const optional = (parse) => (value, path) => (value === undefined ? undefined : parse(value, path));

/**
 * @template T
 * @param {Parser<T>} parseItem
 * @param {number} maxItems
 * @returns {Parser<T[]>}
 */
export const list = (parseItem, maxItems) => (value, path) => {
  if (!Array.isArray(value)) throw invalid(path, "must be a list");
  if (value.length > maxItems) throw invalid(path, `has more than ${maxItems.toLocaleString("en")} entries`);
  return value.map((item, index) => parseItem(item, `${path}[${index}]`));
};

/**
 * @template T
 * @param {Parser<T[]>} parseList
 * @param {(item: T) => string} keyOf Of the items that share a key, the last is kept.
 * @returns {Parser<T[]>}
 */
export const distinct = (parseList, keyOf) => (value, path) => [
  ...new Map(parseList(value, path).map((item) => [keyOf(item), item])).values(),
];

/**
 * @template T
 * @param {Parser<string>} parseKey
 * @param {Parser<T>} parseValue
 * @param {number} maxItems
 * @returns {Parser<Record<string, T>>}
 */
export const dictionary = (parseKey, parseValue, maxItems) => (value, path) => {
  if (!isObject(value)) throw invalid(path, "must be an object");
  const keys = list(parseKey, maxItems)(Object.keys(value), path);
  const values = Object.values(value);
  return Object.fromEntries(keys.map((key, index) => [key, parseValue(values[index], `${path}.${key}`)]));
};

/**
 * Unknown fields are refused, since a misspelt one would otherwise be dropped in silence.
 * @template {object} T
 * @param {{[K in keyof T]-?: Parser<T[K]>}} fields
 * @returns {Parser<T>}
 */
export const object = (fields) => (value, path) => {
  if (!isObject(value)) throw invalid(path, "must be an object");
  const unknown = Object.keys(value).find((key) => !Object.hasOwn(fields, key));
  if (unknown !== undefined) throw invalid(`${path}.${unknown.slice(0, 60)}`, "is not known");
  const parsers = /** @type {[string, Parser<unknown>][]} */ (Object.entries(fields));
  const parsed = parsers.map(([key, parse]) => [key, parse(value[key], `${path}.${key}`)]);
  return Object.fromEntries(parsed.filter(([, field]) => field !== undefined));
};
