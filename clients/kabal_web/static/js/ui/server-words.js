// Puts what the server says into the player's language, by key and parameters.

/** @import { Finish, Phrase } from "protocol" */
import { inWords, PACK } from "../game/cards.js";
import { catalogue, language, t, tc } from "./language.js";

const PLACEHOLDER = /\{(\w+)(:,)?\}/g;

/**
 * It stays in English if its key or its values are not those that this release knows.
 * @type {(key: string | null | undefined, params: Record<string, unknown>, english: string) => string}
 */
export function keyedText(key, params, english) {
  const sentence = key && Object.hasOwn(catalogue.keyed, key) ? catalogue.keyed[key] : "";
  if (!sentence || [...sentence.matchAll(PLACEHOLDER)].some(([, name]) => !(name in params))) return english;
  return sentence.replace(PLACEHOLDER, (_, name, grouped, at) => {
    const value = params[name];
    if (typeof value === "number") return value.toLocaleString(language, { useGrouping: Boolean(grouped) });
    const words = valueInWords(name, value);
    return at === 0 && name === "card" ? words[0].toLocaleUpperCase(language) + words.slice(1) : words;
  });
}

/** @type {(phrase: Phrase | null | undefined) => string} */
export const said = (phrase) => (phrase ? keyedText(phrase.key, phrase.params, phrase.message) : "");

/** @param {Pick<Finish, "reason" | "reason_phrase">} run A person's own words are left as they are. */
export const reasonText = ({ reason, reason_phrase }) => said(reason_phrase) || (reason ?? "");

/** @type {(name: string, value: any) => string} */
function valueInWords(name, value) {
  if (value?.message) return said(value);
  const text = String(value);
  if (name === "game") return t(text);
  if (name === "card" && PACK.includes(text)) return inWords(text);
  if (name === "date" || name === "until") return text.replace(/^\d{4}-\d\d-\d\d/, dayInWords);
  if (!["suit", "kind", "changed"].includes(name)) return text;
  return text
    .split(", ")
    .map((part) => tc(name, part))
    .join(", ");
}

/** @param {string} day */
const dayInWords = (day) => new Date(day).toLocaleDateString(language, { dateStyle: "long", timeZone: "UTC" });
