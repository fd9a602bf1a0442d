// Asks for what the first table needs while the script is still on its way, which saves a round trip after it has come.
// The server writes this into the page, and js/net/early.js hands the answers on.
{
  /** @type {(path: string, options?: RequestInit) => Promise<unknown>} */
  const ask = (path, options) =>
    fetch(path, { ...options, signal: AbortSignal.timeout(5000) })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
  const answers = new Map([["games", ask("/api/games")]]);
  try {
    if (!localStorage["kabal.token"])
      answers.set("token", ask("/api/sign-in", { method: "POST", body: JSON.stringify({ action: "recall" }) }));
  } catch {}
  Object.assign(window, { kabalEarlyAnswers: answers });
}
