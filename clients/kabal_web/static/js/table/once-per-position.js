/** @import { Position } from "../game/rules.js" */

/**
 * The table is drawn several times a second, and some questions about a position take a search to answer.
 * @type {(question: (position: Position) => boolean) => (position: Position) => boolean}
 */
export function oncePerPosition(question) {
  /** @type {WeakMap<Position, boolean>} */
  const answers = new WeakMap();
  return (position) => {
    if (!answers.has(position)) answers.set(position, question(position));
    return Boolean(answers.get(position));
  };
}
