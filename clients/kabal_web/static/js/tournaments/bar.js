// The lines under the header that tell any page of the player's tournament, and of its organisers' notices.

/** @import { Tournament } from "protocol" */
import { client } from "../net/client.js";
import { recall, remember } from "../net/storage.js";
import { button, byId, html, toast, update } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";
import { answers, dealtElsewhere, playHereButton, takeSeatIfFree } from "./entry.js";
import { headline, situationIn } from "./situation.js";
import { expectsToPlay, isAtHand, ownTournaments } from "./store.js";
import { keepAwake, maySleep } from "./wake-lock.js";
import { isMatch, rulingText, wasPlayed } from "./wording.js";

const NOTICE_MS = 600_000;
const MOST_REMEMBERED = 50;
/** @type {Set<string>} */
const toasted = new Set();
/** @type {Set<string>} */
const offers = new Set();

/** @param {Tournament} tournament A notice stands until play resumes, or for ten minutes of play. The log keeps it. */
export function latestNotice({ rulings, state }) {
  const last = rulings.findLast((it) => it.action === "notice" || it.action === "resume");
  if (last?.action !== "notice") return null;
  return state === "open" || state === "paused" || client.now() - last.time < NOTICE_MS ? last : null;
}

const readNotices = () => recall("notices", /** @type {string[]} */ ([]));

/** @param {Tournament} tournament Its latest notice, if it is somebody else's and has not been put away. */
function unreadNotice(tournament) {
  const notice = latestNotice(tournament);
  const key = `${tournament.code} ${notice?.number}`;
  return notice && notice.by?.id !== client.player?.id && !readNotices().includes(key) ? [{ key, notice }] : [];
}

/** @param {Tournament} tournament */
function statusOf(tournament) {
  const { code, name, pending } = tournament;
  const buttons = answers(tournament);
  const away = dealtElsewhere(tournament) && client.state.whereabouts?.connected;
  const words = away
    ? [t("Your cards will go to another tab or device")]
    : pending?.length
      ? [tn("{count} player at the door", "{count} players at the door", pending.length)]
      : headline(situationIn(tournament));
  const sleeps = !away && maySleep() && expectsToPlay(tournament) ? [" · ", t("Keep your screen on")] : [];
  const label = buttons.length ? words : [html("b", html("bdi", name)), " ", ...words, ...sleeps];
  return html("p", html("a", { href: `#/tournament/${code}` }, label), buttons, away && playHereButton());
}

/** The page of a tournament says all this itself, and a projector is nobody's own screen. */
function draw() {
  const [, page, shown] = location.hash.toUpperCase().split(/[/?]/);
  const called = client.state.racingIn || (client.state.inControl && ownTournaments().some(expectsToPlay));
  keepAwake(page === "PROJECTOR" || Boolean(called && !client.shutOut));
  if (page === "PROJECTOR" || client.shutOut) return update(byId("event-bar"));
  takeSeatIfFree();
  const own = ownTournaments().filter((it) => it.code !== shown);
  const notices = own.flatMap(unreadNotice);
  for (const { key, notice } of notices) {
    if (!toasted.has(key) && !client.state.free) toast(rulingText(notice));
    toasted.add(key);
  }
  // A line that came and went would move the cards in the middle of a race.
  if (!client.state.free) return update(byId("event-bar"));
  const atTheTable = !page && client.state.endedRun?.state.tournament;
  const pressing = own.find((it) => isAtHand(it) && it.code !== atTheTable);
  update(
    byId("event-bar"),
    pressing && statusOf(pressing),
    notices.slice(0, 1).map(({ key, notice }) =>
      html(
        "p.notice",
        { role: "status" },
        html("span", rulingText(notice)),
        button(t("OK"), () => {
          remember("notices", [key, ...readNotices()].slice(0, MOST_REMEMBERED));
          draw();
        }),
      ),
    ),
  );
}

export function startTournamentBar() {
  client.listen((notice) => {
    if (notice.type === "tournament" && isMatch(notice)) {
      if (notice.state === "open") offers.add(notice.code);
      else if (offers.delete(notice.code) && notice.state === "finished" && !wasPlayed(notice))
        toast(t("The match is off."));
    }
    if (notice.type !== "moved" && notice.type !== "progress") draw();
  });
  addEventListener("hashchange", draw);
  setInterval(draw, 500);
}
