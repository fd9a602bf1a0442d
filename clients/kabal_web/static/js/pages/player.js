// A player's profile: how they are doing at one game, and their history in all.

/** @import { GameRecord, GameStats, Player, Stats, Tally } from "protocol" */
/** @import { Page } from "./frame.js" */
import { challengeButton } from "../lobby/challenge.js";
import { complaintButtons } from "../moderation/complaints.js";
import { query } from "../net/api.js";
import { client } from "../net/client.js";
import { DailyCalendar } from "../profile/calendar.js";
import { historySection } from "../profile/history.js";
import { ratingGraph } from "../profile/rating-graph.js";
import { totalsView, winRate } from "../profile/totals.js";
import { begin, chosenGame } from "../table/new-game.js";
import { button, html, linkButton } from "../ui/dom.js";
import { language, t, tn } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { grid, panel } from "../ui/widgets.js";
import { rating, titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";
import { profileTournaments } from "./tournaments.js";

/** @type {Page} */
export async function playerPage(main, [, player], until, search) {
  const profile = await query("profile", { player });
  const [{ id }, after, before] = [profile.player, search.get("after"), search.get("before")];
  const own = id === client.player?.id;
  const [stats, history, met, tournaments] = await Promise.all([
    query("stats", { player: id }),
    query("history", { player: id, after, before, untouched: "false" }),
    own ? [] : meetingsWith(id),
    profileTournaments(id),
  ]);
  const shown = stats.games.find((it) => it.game === search.get("game")) ?? mostPlayed(stats);
  const calendar = new DailyCalendar(id);
  await calendar.show(shown.game);
  const record = profile.games.find((it) => it.game === shown.game);
  const runs = historySection(history, own, `#/player/${id}?game=${shown.game}`);
  const [contests, practice] = totalsPanels(shown, own);
  const dailies = panel(t("Dailies"), record && streaks(record), calendar.element);
  const since = new Date(profile.created).toLocaleDateString(language, { dateStyle: "long" });
  drawPage(main, until, { heading: nameTag(profile.player), kind: "profile" }, [
    html(
      "p.lead",
      t("Here since {date}.", { date: since }),
      own && [" ", html("a", { href: "#/account" }, t("Account and settings"))],
    ),
    client.player &&
      !own &&
      html("div.row", challengeButton(profile.player, "primary"), complaintButtons(profile.player, history.runs)),
    gameTabs(profile.player, profile.games, shown.game),
    html(
      "div.profile-panels",
      html("div.stack", ratingPanel(shown, own), contests, practice),
      html("div.stack", dailies, versus(met)),
    ),
    tournaments,
    runs,
  ]);
  if (after || before) runs.scrollIntoView();
}

/** @type {(rival: string) => Promise<Tally[]>} */
async function meetingsWith(rival) {
  if (!client.player) return [];
  return (await query("versus", { player: client.player.id, rival }).catch(() => null))?.games ?? [];
}

/** @param {Stats} stats Among equals, the game that this browser plays. */
function mostPlayed({ games }) {
  /** @param {GameStats} it */
  const weight = (it) => it.contests.played + (it.practice?.played ?? 0) + (it.game === chosenGame() ? 0.5 : 0);
  return games.reduce((most, it) => (weight(it) > weight(most) ? it : most));
}

/** @type {(player: Player, records: GameRecord[], shown: string) => HTMLElement} */
function gameTabs(player, records, shown) {
  /** @param {GameRecord} record */
  const tab = (record) =>
    html(
      "a",
      { href: `#/player/${player.id}?game=${record.game}`, "aria-current": record.game === shown && "page" },
      html("span", titleOf(record.game)),
      " ",
      html("b", rating(record.rating, record.provisional) || t("Unrated")),
      " ",
      html("small", record.played ? t("{rate} won", { rate: winRate(record) }) : t("No contests")),
    );
  return html("nav.game-tabs", { "aria-label": t("Game") }, records.map(tab));
}

/** @type {(words: string, action: HTMLElement | false) => HTMLElement} */
const nothingYet = (words, action) => html("div.nothing-yet", html("p", words), action);

/** @type {(stats: GameStats, own: boolean) => HTMLElement} */
function ratingPanel({ game, ratings }, own) {
  if (ratings.length > 1) return panel(t("Rating"), ratingGraph(ratings));
  const start = own && button(t("Quick match"), () => begin({ type: "queue", game }));
  return panel(t("Rating"), nothingYet(t("The graph begins with the first rated duel."), start));
}

/** @type {(stats: GameStats, own: boolean) => (HTMLElement | null)[]} */
function totalsPanels({ game, contests, practice }, own) {
  const daily = own && linkButton(t("Play the daily"), "#/daily");
  const practise = linkButton(t("Practise"), `#/practice/${game}`);
  return [
    panel(
      t("Contests"),
      contests.played ? totalsView(contests) : nothingYet(t("Races, dailies and challenges count here."), daily),
    ),
    practice &&
      panel(
        t("Practice"),
        practice.played ? totalsView(practice) : nothingYet(t("Your practice games count here."), practise),
        practice.played > 0 && html("p.faint.note", t("Only you can see your practice.")),
      ),
  ];
}

/** @param {GameRecord} record */
function streaks({ streak, best_streak }) {
  /** @type {(days: number, name: string) => HTMLElement} */
  const tile = (days, name) => html("li", html("b", tn("{count} day", "{count} days", days)), " ", name);
  return html("ul.places", tile(streak, t("Streak")), tile(best_streak, t("Longest streak")));
}

/** @param {Tally[]} met */
const versus = (met) =>
  met.length > 0 &&
  panel(
    t("You against them"),
    grid(t("Head to head"), [t("Game"), t("Won"), t("Drawn"), t("Lost")], met, (it) => [
      titleOf(it.game),
      it.wins,
      it.draws,
      it.losses,
    ]),
  );
