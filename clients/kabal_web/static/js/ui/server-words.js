// Puts what the server says in English into the player's language.

import { inWords, PACK } from "../game/cards.js";
import { catalogue, language, lookUp, tc } from "./language.js";

/** @typedef {Record<string, unknown>} Values */

const PLACEHOLDER = /\{(\w+)(:,)?\}/g;
const SENTENCE_VALUES = ["fault", "notice", "ruling"];

/** @param {string} sentence */
const fixedLength = (sentence) => sentence.replace(PLACEHOLDER, "").length;
const SENT = [...catalogue.sent].sort((one, other) => fixedLength(other) - fixedLength(one));

/** @type {(key: string | null | undefined, params: Values, english: string) => string} A refusal or a sign. */
export function keyedText(key, params, english) {
  const sentence = key && Object.hasOwn(catalogue.keyed, key) ? catalogue.keyed[key] : "";
  const complete = [...sentence.matchAll(PLACEHOLDER)].every(([, name]) => name in params);
  return sentence && complete ? filled(sentence, params, {}) : english;
}

/**
 * A sentence that has no key. `known` gives the values that people wrote, so that they are left as they are.
 * @type {(text: string, known?: Values) => string}
 */
export function fromServer(text, known = {}) {
  const whole = lookUp(text);
  if (typeof whole === "string" && !text.includes("{")) return whole;
  for (const sentence of SENT) {
    const values = patternOf(sentence, known).exec(text)?.groups;
    if (values) return filled(String(lookUp(sentence)), values, known);
  }
  return Object.entries(catalogue.signs).reduce(withSignTranslated, text);
}

/** @type {(text: string, sign: [string, string]) => string} Why a run is held is told in several signs in a row. */
function withSignTranslated(text, [key, english]) {
  const parts = english.split(/\{(\w+)(?::,)?\}/);
  const pattern = parts.map((part, at) => (at % 2 ? `(?<${part}>\\d[\\d,]*(?:\\.\\d+)?)` : escaped(part)));
  const found = new RegExp(pattern.join("")).exec(text);
  if (!found) return text;
  const numbers = Object.entries(found.groups ?? {}).map(([name, digits]) => [name, +digits.replaceAll(",", "")]);
  return text.replace(found[0], keyedText(key, Object.fromEntries(numbers), found[0]));
}

/** @param {unknown} text */
const escaped = (text) => String(text).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** @type {(sentence: string, known: Values) => RegExp} */
function patternOf(sentence, known) {
  const parts = sentence
    .split(/\{(\w+)\}/)
    .map((part, at) => (at % 2 ? `(?<${part}>${known[part] ? escaped(known[part]) : ".+?"})` : escaped(part)));
  return new RegExp(`^${parts.join("")}$`, "s");
}

/** @type {(sentence: string, values: Values, known: Values) => string} */
const filled = (sentence, values, known) =>
  sentence.replace(PLACEHOLDER, (_, name, grouped, at) => {
    const value = values[name];
    if (typeof value === "number") return value.toLocaleString(language, { useGrouping: Boolean(grouped) });
    const words = known[name] ? String(value) : valueInWords(name, value, known);
    return at === 0 && name === "card" ? words[0].toLocaleUpperCase(language) + words.slice(1) : words;
  });

/** @type {(name: string, value: any, known: Values) => string} */
function valueInWords(name, value, known) {
  if (value?.message) return keyedText(value.key, value.params ?? {}, value.message);
  const text = String(value);
  if (SENTENCE_VALUES.includes(name) || name === "game") return fromServer(text, known);
  if (name === "card" && PACK.includes(text)) return inWords(text);
  if (name === "date" || name === "until") return text.replace(/^\d{4}-\d\d-\d\d/, dayInWords);
  return text
    .split(", ")
    .map((part) => tc(name, part))
    .join(", ");
}

/** @param {string} day */
const dayInWords = (day) => new Date(day).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
