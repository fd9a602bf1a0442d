// Which key a press means to the table, and who gets it.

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
  const name = placed ?? letter;
  return name ? (shiftKey ? name.toUpperCase() : name) : key;
}

/** Takes the focus from a button or list, which would otherwise get the next Space or letter. */
export function focusTable() {
  if (document.activeElement?.matches(".play :is(button, select):not(.pile)"))
    document.querySelector("main")?.focus({ preventScroll: true });
}
