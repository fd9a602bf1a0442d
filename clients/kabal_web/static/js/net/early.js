/**
 * The answer to what ask-early.js asked for, or null if there was none. Each is given once, so a retry asks afresh.
 * @param {"games" | "token"} name
 * @returns {Promise<any>}
 */
export async function earlyAnswer(name) {
  /** @type {Map<string, Promise<any>> | undefined} */
  const answers = Reflect.get(globalThis, "kabalEarlyAnswers");
  const answer = answers?.get(name);
  answers?.delete(name);
  return answer ?? null;
}
