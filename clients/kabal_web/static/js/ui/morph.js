// Makes elements on the page read like newly built ones, without replacing those that are still wanted.

/** @type {WeakMap<Node, Map<string, (event: Event) => unknown>>} What each element does now, by type of event. */
export const handlers = new WeakMap();

/** It says that an element is waiting, which a newly built one cannot know. */
export const BUSY = "aria-busy";

/** @type {(parent: Element, drafts: Node[]) => void} */
export function morph(parent, drafts) {
  const spare = [...parent.childNodes].filter((old) => !drafts.includes(old));
  const wanted = drafts.map((draft) => {
    const index = draft.parentNode === parent ? -1 : spare.findIndex((old) => canBecome(old, draft));
    return index < 0 ? draft : become(spare.splice(index, 1)[0], draft);
  });
  for (const old of spare) old.remove();
  for (const [index, node] of wanted.entries()) {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  }
}

/**
 * A button never turns into another under the finger, and a field keeps what was typed only while it is the same field.
 * @type {(old: Node, draft: Node) => boolean}
 */
function canBecome(old, draft) {
  if (old.nodeName !== draft.nodeName || eventsOf(old) !== eventsOf(draft)) return false;
  if (!(old instanceof Element && draft instanceof Element)) return true;
  if (old.matches("input, select")) return old.isEqualNode(draft);
  if (old.matches("button, a")) return old.textContent === draft.textContent;
  return old.getAttribute("class") === draft.getAttribute("class");
}

/** @param {Node} node */
const eventsOf = (node) => [...(handlers.get(node)?.keys() ?? [])].join();

/** @type {(old: Node, draft: Node) => Node} */
function become(old, draft) {
  if (old instanceof Element && draft instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (name !== BUSY && !draft.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of draft.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    handlers.set(old, handlers.get(draft) ?? new Map());
    morph(old, [...draft.childNodes]);
  } else if (old.nodeValue !== draft.nodeValue) old.nodeValue = draft.nodeValue;
  return old;
}
