// What the lobby holds, in words that the front page and the lobby's own page share.

/** @import { Lobby, ListedChallenge, ListedRoom, PublicRace, TournamentBrief } from "protocol" */
import { client } from "../net/client.js";
import { language, t, tn } from "../ui/language.js";
import { titleOf } from "../ui/wording.js";

const HOUR_MS = 3_600_000;

/** @param {Lobby} lobby It may have been read just before the player came. */
export const peopleOnline = ({ online }) => Math.max(1, online);

/** @param {Lobby} lobby */
export const peopleWaiting = ({ waiting }) => Object.values(waiting).reduce((sum, count) => sum + count, 0);

/** @param {ListedRoom} room */
export const roomDetail = ({ game, taken, seats }) =>
  `${titleOf(game)} · ${t("{taken} of {seats} seats", { taken, seats })}`;

/** @param {ListedChallenge} challenge */
export const challengeDetail = ({ game, players }) =>
  `${titleOf(game)} · ${tn("{count} has tried", "{count} have tried", players)}`;

/** @param {TournamentBrief} tournament */
export function whenItStarts({ state, starts }) {
  if (state !== "open") return t("Under way");
  if (!starts) return t("Open for entry");
  const left = starts - client.now();
  if (left < HOUR_MS) return t("Starts in {minutes} min", { minutes: Math.max(1, Math.round(left / 60_000)) });
  /** @type {Intl.DateTimeFormatOptions} */
  const day = left < 6 * 24 * HOUR_MS ? { weekday: "short" } : { day: "numeric", month: "short" };
  const when = new Intl.DateTimeFormat(language, { ...day, hour: "numeric", minute: "2-digit" }).format(starts);
  return t("Starts {when}", { when });
}

/** @param {PublicRace} race A racer who is not listed has no id. */
export function whoRaces({ game, players }) {
  const [one, other] = players.filter((it) => it.id);
  if (!one) return titleOf(game);
  return other && players.length === 2
    ? t("{one} v {other}", { one: one.name, other: other.name })
    : t("{name} and others", { name: one.name });
}
