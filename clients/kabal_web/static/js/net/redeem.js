// Uses a link or recovery code, on a connection of its own, so that a wrong code disturbs nothing.

import { Refusal } from "../refusals.js";
import { PlayerState } from "../state/player-state.js";
import { gameOf } from "./api.js";
import { Connection } from "./connection.js";
import { deviceKey, rememberIdentity } from "./identity.js";

/**
 * Makes this browser the code's player. The token is stored the moment that it comes.
 * @param {string} code
 * @returns {Promise<void>}
 */
export function redeem(code) {
  return new Promise((resolve, reject) => {
    const unused = new PlayerState(() => {}, gameOf);
    const connection = new Connection({ code, key: deviceKey() }, { control: "none" }, unused, (notice) => {
      if (notice.type === "disconnected" && notice.failure) reject(notice.failure);
      if (notice.type !== "welcome") return;
      rememberIdentity(notice.player, notice.token);
      resolve();
      connection.end(Refusal.of("closed.signed_out"));
    });
  });
}
