// Who is there, at a glance: a list beside the table, or on a phone a row under it.

/** @import { Lobby } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
import { client } from "../net/client.js";
import { button, html } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";
import { titleOf } from "../ui/wording.js";
import { challengeDialog } from "./challenge.js";
import { lobbyIcon } from "./icons.js";
import { queueFor } from "./quick-match.js";
import { challengeDetail, peopleOnline, peopleWaiting, roomDetail, whenItStarts, whoRaces } from "./wording.js";

const MOST_OF_A_KIND = 2;

/** @type {(picture: Parameters<typeof lobbyIcon>[0], title: string, detail: string, target: string | (() => unknown)) => HTMLElement} */
function entry(picture, title, detail, target) {
  const contents = [lobbyIcon(picture), html("span", html("b", title), " ", html("small", detail))];
  const control = typeof target === "string" ? html("a", { href: target }, contents) : button(contents, target);
  return html("li", { class: `of-${picture}` }, control);
}

/** @type {(lobby: Lobby) => Child[]} */
export function glance(lobby) {
  const { tournament, race } = lobby;
  const { queued, room } = client.state;
  const queues = Object.entries(lobby.waiting).filter(([game]) => game !== queued);
  const rooms = lobby.rooms.filter((it) => it.code !== room?.code).slice(0, MOST_OF_A_KIND);
  const challenges = lobby.challenges.filter((it) => it.maker.id !== client.player?.id).slice(0, MOST_OF_A_KIND);
  const online = tn("{count} player online", "{count} players online", peopleOnline(lobby));
  const busy = t("{playing} playing, {waiting} waiting", { playing: lobby.playing, waiting: peopleWaiting(lobby) });
  return [
    entry("online", online, lobby.playing || peopleWaiting(lobby) ? busy : t("Open the lobby"), "#/lobby"),
    queues.map(([game, count]) =>
      entry("waiting", tn("{count} waits for a rival", "{count} wait for a rival", count), titleOf(game), () =>
        queueFor(game),
      ),
    ),
    rooms.map((it) => entry("room", t("Join {name}", { name: it.host.name }), roomDetail(it), `#/room/${it.code}`)),
    race && entry("race", t("Watch live"), whoRaces(race), `#/watch/${race.code}`),
    tournament && entry("tournament", tournament.name, whenItStarts(tournament), `#/tournament/${tournament.code}`),
    challenges.map((it) =>
      entry("ghost", t("Beat {name}", { name: it.maker.name }), challengeDetail(it), `#/challenge/${it.code}`),
    ),
    entry("duel", t("Challenge a player"), t("By name"), () => challengeDialog()),
    entry("daily", t("Today's daily"), t("One deal for everyone"), "#/daily"),
  ];
}
