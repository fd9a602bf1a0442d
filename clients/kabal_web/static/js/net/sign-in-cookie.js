// A second copy of the token, in a cookie that the server sets. Safari clears a site's script storage after seven days
// without a visit, and leaves such cookies alone.

import { Refusal } from "../refusals.js";
import { earlyAnswer } from "./early.js";

/** @param {object} body Resolves with null if the server cannot be reached. */
const post = (body) =>
  fetch("/api/sign-in", { method: "POST", body: JSON.stringify(body), keepalive: true }).catch(() => null);

/** @returns {Promise<string | null>} Null too where a proxy forbids asking. */
export async function tokenInCookie() {
  const early = await earlyAnswer("token");
  if (early) return early.token;
  const response = await post({ action: "recall" });
  if (!response || response.status === 429 || response.status >= 500) throw Refusal.of("unreachable.not_answering");
  return response.ok ? (await response.json()).token : null;
}

/** @param {string | null} token Resolves with whether the server did so. */
export const keepInCookie = async (token) =>
  Boolean((await post(token ? { action: "keep", token } : { action: "forget" }))?.ok);
