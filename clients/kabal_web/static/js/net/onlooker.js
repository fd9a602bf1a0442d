// Follows a tournament or the lobby on a socket that never says hello, so that looking makes no account and needs none.

/** @import { FollowLobby, FollowTournament, Message } from "protocol" */
import { Refusal } from "../refusals.js";
import { PlayerState } from "../state/player-state.js";
import { gameOf } from "./api.js";
import { client } from "./client.js";
import { Connection } from "./connection.js";

/** Whether such a socket is in use, and if so whether it is up. */
export const onlooker = { looking: false, connected: false };

/** Whether this browser has no account that it could follow anything with. */
export const isStranger = () => !client.player || client.shutOut;

/**
 * Resolves with the first answer. It ends with the page, or once the visitor has become a player.
 * @param {FollowTournament | FollowLobby} request It is sent again after each reconnection.
 * @param {AbortSignal} until
 * @param {(message: Message) => void} hear
 * @returns {Promise<Message>}
 */
export function lookOn(request, until, hear) {
  return new Promise((resolve, reject) => {
    if (until.aborted) return reject(Refusal.of("cancelled"));
    // Another page may have begun to make them a player.
    if (!isStranger()) return resolve(client.ask(request));
    let answered = false;
    const connection = new Connection(request, {}, new PlayerState(() => {}, gameOf), (notice) => {
      if (notice.type === "disconnected") {
        Object.assign(onlooker, { looking: !notice.failure, connected: false });
        if (notice.failure) reject(notice.failure);
        return;
      }
      Object.assign(onlooker, { looking: true, connected: true });
      answered = true;
      hear(/** @type {Message} */ (notice));
      resolve(/** @type {Message} */ (notice));
    });
    const end = () => connection.failure || connection.end(Refusal.of("cancelled"));
    until.addEventListener("abort", end);
    client.listen((notice) => {
      if (notice.type !== "welcome" || connection.failure) return;
      if (!answered) resolve(client.ask(request));
      end();
    }, until);
  });
}

/** A welcome would have told the server's time. Without one, any answer's date gives it to the second. */
export async function learnServerTime() {
  const answer = await fetch("/healthz", { method: "HEAD", cache: "no-store" }).catch(() => null);
  const now = Date.parse(answer?.headers.get("Date") ?? "") + 500;
  if (Math.abs(now - client.now()) > 1000) client.setClock(now);
}

/** Makes a stranger a player. False if that takes an invitation: they are asked for one, and then brought back here. */
export async function becomePlayer() {
  try {
    await client.openNow();
    return true;
  } catch (error) {
    if (!client.uninvited) throw error;
    location.assign(`#/invitation?${new URLSearchParams({ next: location.hash.slice(2) })}`);
    return false;
  }
}
