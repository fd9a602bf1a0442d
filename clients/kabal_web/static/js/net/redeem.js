// Uses a code or an invitation, on a connection of its own, so that a wrong one disturbs nothing.

/** @import { Hello } from "protocol" */
import { Refusal } from "../refusals.js";
import { PlayerState } from "../state/player-state.js";
import { gameOf } from "./api.js";
import { Connection } from "./connection.js";
import { deviceKey, rememberIdentity } from "./identity.js";

/** @param {string} code Makes this browser the player who made that link or recovery code. */
export const redeem = (code) => signInWith({ code });

/**
 * The token is stored the moment that it comes.
 * @param {Pick<Hello, "code" | "name" | "invitation">} proof
 * @returns {Promise<void>}
 */
export function signInWith(proof) {
  return new Promise((resolve, reject) => {
    const unused = new PlayerState(() => {}, gameOf);
    const connection = new Connection({ ...proof, key: deviceKey() }, { control: "none" }, unused, (notice) => {
      if (notice.type === "disconnected" && notice.failure) reject(notice.failure);
      if (notice.type !== "welcome") return;
      rememberIdentity(notice.player, notice.token);
      resolve();
      connection.end(Refusal.of("closed.signed_out"));
    });
  });
}
