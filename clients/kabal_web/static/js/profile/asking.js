// Asking about a player. Only the socket knows who is asking, so only it shows players their own practice.

/** @import { Message, Request } from "protocol" */
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";

/**
 * @template {"stats" | "calendar" | "history"} T
 * @param {T} type
 * @param {{player: string | undefined} & Record<string, string | null | undefined>} fields `player` is an id.
 * @param {object} [ownFields] Further fields, for when the player asks about themselves.
 * @returns {Promise<Extract<Message, {type: T}>>}
 */
export async function askAbout(type, fields, ownFields = {}) {
  if (!fields.player || fields.player !== client.player?.id) return query(type, fields);
  return client
    .askNow(/** @type {Request} */ ({ type, ...fields, ...ownFields }))
    .catch((error) => (error instanceof Refusal ? query(type, fields) : Promise.reject(error)));
}
