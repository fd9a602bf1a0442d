// A second copy of the token, in a cookie that the server sets. Safari clears a site's script storage after seven days
// without a visit, and leaves such cookies alone.

import { fetchJson } from "./api.js";

/** @param {object} body */
const post = (body) => fetchJson("/api/sign-in", { method: "POST", body: JSON.stringify(body), keepalive: true });

/** @returns {Promise<string | null>} */
export const tokenInCookie = async () => (await post({ action: "recall" })).token;

/** @param {string | null} token Resolves with whether the server did so. */
export const keepInCookie = (token) =>
  post(token ? { action: "keep", token } : { action: "forget" }).then(
    () => true,
    () => false,
  );
