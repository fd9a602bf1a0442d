// The player's language. English is the source, and is also the key of each translation, as in gettext.

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalogue
 * @property {Record<string, number>} plurals Which of an entry's forms each of `Intl`'s plural categories takes.
 * @property {Record<string, string | string[]>} words
 * @property {Record<string, string>} keyed Refusals and all that the server says, by their keys.
 */

/** @type {Catalogue | null | undefined} choose-language.js has asked for it, unless the player reads English. */
const fetched = await Reflect.get(globalThis, "kabalCatalogue");
export const catalogue = fetched ?? { plurals: { one: 0 }, words: {}, keyed: {} };

/** The catalogue's language, as the `lang` attribute names it. */
export const pageLanguage = fetched ? document.documentElement.lang : "en";

/** For `Intl`: the browser's own variety of that language if it has one, so that a Briton gets British dates. */
export const language =
  globalThis.document?.defaultView?.navigator.languages.find((it) =>
    new RegExp(`^${pageLanguage}-[A-Z]{2}$`).test(it),
  ) ?? pageLanguage;

/** @type {Promise<unknown> | null} */
let rest = null;

/** The words of the modules that are loaded on demand. */
export async function fetchRest() {
  if (!fetched) return;
  rest ??= fetch(`/words/${pageLanguage}.rest.json`)
    .then((response) => response.json())
    .then((words) => Object.assign(catalogue.words, words));
  await rest.catch(() => {
    rest = null;
    // As `import()` itself fails when there is no network.
    throw new TypeError("The rest of the catalogue could not be fetched.");
  });
}

/** @type {Intl.PluralRules | undefined} `Intl` is slow to start, so it waits until it is needed. */
let plurals;

/** @type {(key: string) => string | string[] | undefined} */
const lookUp = (key) => (Object.hasOwn(catalogue.words, key) ? catalogue.words[key] : undefined);

/** @type {(key: string, english: string) => string} */
const single = (key, english) => [lookUp(key) ?? english].flat()[0];

/** @param {string | number} value A whole number may be a year or a deal's, so it is not grouped. */
const shown = (value) =>
  typeof value === "number" && !Number.isInteger(value) ? value.toLocaleString(language) : String(value);

/** @type {(text: string, values: Values) => string} */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => shown(values[name] ?? whole));

/** @type {(text: string, values?: Values) => string} `text` is a literal, so that it can be found for translation. */
export const t = (text, values = {}) => filled(single(text, text), values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} It fills in `{count}`. */
export function tn(one, many, count, values = {}) {
  const all = { count: count < 10_000 ? count : count.toLocaleString(language), ...values };
  const forms = lookUp(one);
  if (!Array.isArray(forms)) return filled(count === 1 ? one : many, all);
  plurals ??= new Intl.PluralRules(pageLanguage);
  return filled(forms[catalogue.plurals[plurals.select(count)] ?? forms.length - 1], all);
}

/** @type {(context: string, text: string, values?: Values) => string} For English that has two meanings. */
export const tc = (context, text, values = {}) => filled(single(`${context}\u0004${text}`, text), values);

/** @type {(text: string, values: Record<string, Node | string | number>) => (Node | string | number)[]} With links in it. */
export const tx = (text, values) =>
  single(text, text)
    .split(/\{(\w+)\}/)
    .map((part, at) => (at % 2 ? values[part] : part));
