// Which key a press means to the table, and who gets it.

/** @type {Record<string, string>} */
const PUNCTUATION = {
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
};

/**
 * The play keys are rows that lie as the piles do, so each is named by its place on a US keyboard, whatever the layout
 * prints on it. Only Shift makes a capital: Caps Lock does not.
 * @param {KeyboardEvent} event
 * @returns {string} "" if the press belongs to the browser.
 */
export function keyOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  const placed = /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : undefined;
  if (altKey) return "";
  if (ctrlKey || metaKey) return (letter ?? placed) === "z" && !shiftKey ? "z" : "";
  if (key === "?" || (key === "/" && !code.startsWith("Key"))) return key;
  if (code === "Slash") return shiftKey ? "?" : "/";
  const name = placed ?? PUNCTUATION[code] ?? letter;
  return name ? (shiftKey ? name.toUpperCase() : name) : key;
}

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Left and right go from pile to pile, and up and down to the first pile of another kind.
 * @type {(piles: Map<string, HTMLElement>, key: string) => boolean} Whether the key was an arrow.
 */
export function moveFocus(piles, key) {
  if (!(key in STEPS)) return false;
  const all = [...piles].map(([name, element]) => ({ kind: name.replace(/[A-Z\d]+$/, ""), element }));
  const now = all.find((it) => it.element === document.activeElement);
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  const stops = sideways ? all : all.filter((it, index) => it.kind !== all[index - 1]?.kind);
  const here = stops.findIndex((it) => (sideways ? it === now : it.kind === now?.kind));
  (now ? stops.at((here + STEPS[key]) % stops.length) : all.find((it) => it.kind === "column"))?.element.focus();
  return true;
}

/** Takes the focus from a button or list, which would otherwise get the next Space or letter. */
export function focusTable() {
  if (document.activeElement?.matches(".play :is(button, select):not(.pile)"))
    document.querySelector("main")?.focus({ preventScroll: true });
}
