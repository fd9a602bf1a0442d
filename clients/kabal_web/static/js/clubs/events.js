// A club's tournaments: those that are coming, those that repeat, and results.

/** @import { Club, Weekly } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Section } from "./asking.js" */
import { query } from "../net/api.js";
import { tournamentList } from "../tournaments/list.js";
import { createTournament } from "../tournaments/settings-form.js";
import { formatTitle, gamesTitle, gradeOfDeals } from "../tournaments/wording.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { list, panel } from "../ui/widgets.js";
import { isOrganiser, manage, manageIfSure } from "./asking.js";
import { calendarPanel } from "./calendar.js";
import { addWeekly, weekdayName } from "./forms.js";
import { invitationPanel } from "./members.js";

/** @type {Section} */
export async function eventsSection(club, home, search) {
  const [coming, page] = await Promise.all([
    query("coming", { club: club.code, limit: "100" }),
    query("tournaments", { club: club.code, after: search.get("after") }),
  ]);
  const played = page.tournaments.filter((it) => it.winners.length);
  const results = [
    played.length > 0 && [html("h2", t("Results")), tournamentList(played, "")],
    page.after && html("p", linkButton(t("Older"), `${home}/events?after=${page.after}`)),
  ];
  if (search.has("after") || club.closed) return results;
  const blank = { finished: null, club: club.code, winners: [], more_winners: 0, rank: null, organiser: false };
  const made = coming.events.flatMap(({ code, state, ...rest }) =>
    code && state ? [{ ...rest, ...blank, code, state }] : [],
  );
  return [
    isOrganiser(club) &&
      html(
        "div.row.even",
        button(t("Add a weekly"), () => addWeekly(club), club.weeklies.length ? "" : "primary"),
        button(t("New tournament"), () => createTournament({ club: club.code })),
      ),
    tournamentList(made, t("No tournament is open just now.")),
    html(
      "div.panels.two",
      club.size === 1 && isOrganiser(club) && invitationPanel(club),
      club.weeklies.length > 0 &&
        panel(
          t("Every week"),
          list("ul.weeklies", club.weeklies, (it) => weeklyItem(club, it)),
        ),
      calendarPanel(coming, club.code),
    ),
    ...results,
  ];
}

/** @type {(club: Club, weekly: Weekly) => Child[]} */
function weeklyItem(club, { id, name, weekday, time, settings, paused }) {
  const cost = t("Its next tournament is called off, with any entries. Past results stay.");
  const pause = () =>
    manageIfSure(club, { action: "pause_weekly", weekly: id }, t("Pause {name}?", { name }), cost, t("Pause it"));
  const drop = () =>
    manageIfSure(club, { action: "drop_weekly", weekly: id }, t("Delete {name}?", { name }), cost, t("Delete it"));
  const resume = () => manage(club, { action: "resume_weekly", weekly: id });
  return [
    html("b", html("bdi", name), paused && html("span.badge", t("paused"))),
    html("span", t("{weekday}s at {time} ({zone})", { weekday: weekdayName(weekday), time, zone: club.zone })),
    html(
      "small",
      [formatTitle(settings.format), gamesTitle(settings.games), gradeOfDeals(settings)].filter(Boolean).join(" · "),
    ),
    isOrganiser(club) &&
      html("div.row", paused ? button(t("Resume"), resume) : button(t("Pause"), pause), button(t("Delete"), drop)),
  ];
}
