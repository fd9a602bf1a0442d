// The player's language. English is the source, and is also the key of each translation, as in gettext.

/** @typedef {Record<string, string | number>} Values */

/** As `Intl` and the `lang` attribute name it. */
export const language = "en";

/** @type {(text: string, values: Values) => string} */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** @type {(text: string, values?: Values) => string} `text` is a literal, so that it can be found for translation. */
export const t = (text, values = {}) => filled(text, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} It fills in `{count}`. */
export const tn = (one, many, count, values = {}) => filled(count === 1 ? one : many, { count, ...values });

/** @type {(context: string, text: string, values?: Values) => string} For English that has two meanings. */
export const tc = (_context, text, values = {}) => filled(text, values);

/** @type {(text: string, values: Record<string, Node | string | number>) => (Node | string | number)[]} With links in it. */
export const tx = (text, values) => text.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? values[part] : part));
