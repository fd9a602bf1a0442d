// Follows the lobby only while somebody can see it.

import { client } from "../net/client.js";

/**
 * `client.state.lobby.view` is kept up to date until the signal, but not in a contest or in a hidden tab.
 * @param {AbortSignal} until
 */
export function followLobby(until) {
  let following = false;
  function check() {
    const { playerId, free, failure } = client.state;
    const wanted = Boolean(playerId && free && !failure && !document.hidden && !until.aborted);
    if (wanted === following) return;
    following = wanted;
    client.followLobby(wanted);
  }
  client.listen(check, until);
  document.addEventListener("visibilitychange", check, { signal: until });
  until.addEventListener("abort", check);
  check();
}
