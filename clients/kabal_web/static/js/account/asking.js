// Asks about the account on a connection of its own, which a banned player is given too.

/** @import { DeleteAccount, GetAccount, GetExport, SignOut } from "protocol" */
import { gameOf } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { ownToken } from "../net/identity.js";
import { Refusal } from "../refusals.js";
import { PlayerState } from "../state/player-state.js";

/**
 * @template T
 * @param {(ask: (request: GetAccount | GetExport | SignOut | DeleteAccount) => Promise<any>) => Promise<T>} work
 * @returns {Promise<T>} It is refused if the connection fails, and nothing is then sent later.
 */
export function withAccount(work, token = ownToken()) {
  return new Promise((resolve, reject) => {
    const state = new PlayerState((request) => connection.send(request), gameOf);
    /** @type {Connection} */
    const connection = new Connection({ token }, { control: "account" }, state, (notice) => {
      if (notice.type === "disconnected" && notice.failure) reject(notice.failure);
      // A connection that is ended while it tells of a drop would still dial again.
      else if (notice.type === "disconnected") queueMicrotask(() => end(Refusal.of("unreachable.not_answering")));
      if (notice.type !== "welcome") return;
      Promise.resolve()
        .then(() => work((request) => connection.ask(request)))
        .then(resolve, reject)
        .finally(() => end(Refusal.of("closed.signed_out")));
    });
    /** @param {Refusal} why */
    const end = (why) => connection.failure || connection.end(why);
  });
}
