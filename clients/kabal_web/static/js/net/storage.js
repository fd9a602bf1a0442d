// What the browser remembers. Where storage is forbidden or full, it is remembered for as long as the page is open.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(`kabal.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`kabal.${name}`);
    else localStorage.setItem(`kabal.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** Random text that names this browser, whichever account is using it. */
export function installation() {
  const kept = recall("installation", "");
  if (typeof kept === "string" && /^[\d-]{7,43}$/.test(kept)) return kept;
  const name = crypto.getRandomValues(new Uint32Array(4)).join("-");
  remember("installation", name);
  return name;
}

/** @param {(name: string) => boolean} [wanted] Which to forget. By default, all but what belongs to the machine. */
export function forget(wanted = (name) => !["installation", "language"].includes(name)) {
  for (const name of unsaved.keys()) if (wanted(name)) unsaved.delete(name);
  try {
    for (const storage of [localStorage, sessionStorage])
      for (const key of Object.keys(storage))
        if (key.startsWith("kabal.") && wanted(key.slice("kabal.".length))) storage.removeItem(key);
  } catch {
    // Where storage is forbidden, nothing was kept in it.
  }
}
