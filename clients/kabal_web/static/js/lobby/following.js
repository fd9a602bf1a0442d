// Follows the lobby only while somebody can see it.

import { client } from "../net/client.js";
import { randomId } from "../net/connection.js";

/**
 * `client.state.lobby.view` is kept up to date until the signal, but not in a hidden tab.
 * @param {AbortSignal} until
 * @param {{named: boolean}} options Whether the lobby is open. If not, it is only glanced at, and not during a contest.
 */
export function followLobby(until, { named }) {
  let following = false;
  function check() {
    const { playerId, free, failure } = client.state;
    const wanted = Boolean(playerId && (named || free) && !failure && !document.hidden && !until.aborted);
    if (wanted === following) return;
    following = wanted;
    client.state.ask({ type: "follow_lobby", follow: wanted, named, id: randomId() });
  }
  client.listen(check, until);
  document.addEventListener("visibilitychange", check, { signal: until });
  until.addEventListener("abort", check);
  check();
}
