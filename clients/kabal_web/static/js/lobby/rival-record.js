// A rival's rating, and the player's record against them.

/** @import { Tally } from "protocol" */
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { onlyRefusal } from "../refusals.js";
import { t } from "../ui/language.js";
import { rating } from "../ui/wording.js";

/** @typedef {{rating: string, tally: Tally | undefined}} RivalRecord `rating` is "" if they have none. */

/** @type {Map<string, RivalRecord | null>} Until a result changes them. */
const known = new Map();
client.listen(({ type }) => type === "result" && known.clear());

/** @type {(rival: string, game: string) => Promise<RivalRecord>} The rival is an id or a name. */
export async function fetchRecord(rival, game) {
  const player = client.player?.id;
  const [profile, versus] = await Promise.all([
    query("profile", { player: rival }),
    player ? query("versus", { player, rival }) : null,
  ]);
  const record = profile.games.find((it) => it.game === game);
  return {
    rating: rating(record?.rating ?? null, record?.provisional ?? true),
    tally: versus?.games.find((it) => it.game === game),
  };
}

/** @type {(rival: string, game: string) => RivalRecord | null} For what is drawn again and again: null at first. */
export function recordOf(rival, game) {
  const key = `${rival} ${game}`;
  if (!known.has(key)) {
    known.set(key, null);
    fetchRecord(rival, game).then((record) => known.set(key, record), onlyRefusal);
  }
  return known.get(key) ?? null;
}

/** @param {Tally | undefined} tally */
function tallyInWords(tally) {
  if (!tally) return t("first meeting");
  const { wins, losses } = tally;
  if (wins === losses) return t("you are level at {wins}–{losses} all-time", { wins, losses });
  return wins > losses
    ? t("you lead {wins}–{losses} all-time", { wins, losses })
    : t("you trail {wins}–{losses} all-time", { wins, losses });
}

/** @param {RivalRecord | null} record */
export function recordInWords(record) {
  if (!record) return "";
  const rated = record.rating ? t("Rating {rating}", { rating: record.rating }) : t("No rating yet");
  return `${rated} · ${tallyInWords(record.tally)}`;
}

/** @param {RivalRecord | null} record Where there is little room. */
export const recordInBrief = (record) =>
  [record?.rating, record?.tally && tallyInWords(record.tally)].filter(Boolean).join(" · ");
