// The moderators' pages: the queue, players, rooms, tournaments, clubs, the log and invitations.
// An organiser has their tournament's queue.

/** @import { QueueItem } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Page } from "./frame.js" */
import { groupRow } from "../moderation/groups.js";
import { badge, caseText, entries, logList, playerLink, reviewLink, runText } from "../moderation/lists.js";
import { accountBadges, DURATIONS, playerView } from "../moderation/player-view.js";
import { moderate } from "../moderation/questions.js";
import { runView } from "../moderation/run-view.js";
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { button, html, linkButton } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { choice, choiceAmong, shareBox, tabs, textForm } from "../ui/widgets.js";
import { moment, titleOf } from "../ui/wording.js";
import { drawAgain, drawPage } from "./frame.js";

/** @typedef {(search: URLSearchParams) => Promise<Child[]>} Section */

const STRONG_SUSPICION = 80;

/** @type {[string, string, Section][]} */
const SECTIONS = [
  ["", t("Queue"), queue],
  ["players", t("Players"), players],
  ["rooms", t("Rooms"), rooms],
  ["tournaments", t("Tournaments"), (search) => groups("tournament", search)],
  ["clubs", t("Clubs"), (search) => groups("club", search)],
  ["log", t("Log"), log],
  ["invitations", t("Invitations"), invitations],
];

/** @type {Page} */
export async function moderationPage(main, path, until, search) {
  const [, name = "", id] = path;
  if (id && (name === "run" || name === "player"))
    return (name === "run" ? runView : playerView)(main, path, until, search);
  const section = SECTIONS.find(([it]) => it === name)?.[2];
  if (!section) throw Refusal.of("not_found.page");
  const tournament = section === queue && search.get("tournament");
  drawPage(main, until, tournament ? t("Runs to review") : t("Moderation"), [
    tournament
      ? html("p", html("a", { href: `#/tournament/${encodeURIComponent(tournament)}` }, t("The tournament")))
      : tabs(t("Moderation"), SECTIONS, ([it, label]) => [label, `#/moderation${it && `/${it}`}`, it === name]),
    ...(await section(search)),
  ]);
}

/** @type {(more: boolean, advice: string) => Child} */
const cutShort = (more, advice) => more && html("p.faint", t("There are more."), " ", advice);

/** @type {Section} */
async function queue(search) {
  const tournament = search.get("tournament");
  const { items, more } = await client.ask({ type: "moderation_queue", tournament });
  return [
    entries(items, t("Nothing waits for a decision."), queueRow),
    cutShort(more, t("They appear as you decide these.")),
    html("div.row", button(t("Refresh"), drawAgain)),
  ];
}

/** @type {(item: QueueItem) => Child[]} */
function queueRow({ player, run, suspicion, cases, waiting }) {
  const text = [
    html("p", html("b", nameTag(player)), " ", suspicion > 0 && badge(t("suspicion {score}", { score: suspicion }))),
    ...(run ? runText(run) : []),
    ...cases.flatMap((it) => caseText(it)),
    waiting > cases.length && html("p.faint", t("And {count} more.", { count: waiting - cases.length })),
    run?.status === "ok" &&
      !waiting &&
      html(
        "p.faint",
        suspicion < STRONG_SUSPICION
          ? t("It counts, and has only weak signs.")
          : t("It counts, but has a strong sign."),
      ),
  ];
  return [
    text,
    run ? reviewLink(run.run) : linkButton(tc("a moderator's", "Review"), `#/moderation/player/${player.id}`),
  ];
}

/** @type {(section: string, label: string, text: string) => HTMLElement} */
const searchForm = (section, label, text) =>
  textForm(label, t("Find"), (q) => (location.hash = `#/moderation/${section}?${new URLSearchParams({ q })}`), text);

/** @type {Section} */
async function players(search) {
  const [text, banned] = [search.get("q") ?? "", search.has("banned")];
  const { players, more } = await client.ask({ type: "find_players", text, banned });
  return [
    searchForm("players", t("Any part of a name"), text),
    tabs(t("Which players"), [
      [t("Newest"), "#/moderation/players", !text && !banned],
      [t("Banned"), "#/moderation/players?banned", banned],
    ]),
    entries(players, t("No player was found."), (it) => [
      [
        html("p", playerLink(it), " ", accountBadges(it)),
        html("p.faint.note", t("Here since {time}", { time: moment(it.created) })),
      ],
    ]),
    cutShort(more, t("Type more of the name.")),
  ];
}

/** @type {Section} */
async function rooms(search) {
  const text = search.get("q") ?? "";
  const { rooms, more } = await client.ask({ type: "find_rooms", text });
  return [
    searchForm("rooms", t("A code, or part of a player's name"), text),
    entries(rooms, text ? t("No room was found.") : t("No room is open."), ({ code, game, racing, players }) => [
      [
        html("p", html("b", code), ` ${titleOf(game)} `, badge(racing ? t("racing") : t("waiting"))),
        html("p.links", players.map(playerLink)),
      ],
      linkButton(t("Watch"), `#/watch/${code}`),
    ]),
    cutShort(more, t("Search for the one that you want.")),
  ];
}

/** @type {(kind: "tournament" | "club", search: URLSearchParams) => Promise<Child[]>} */
async function groups(kind, search) {
  const [text, closed] = [search.get("q") ?? "", search.has("closed")];
  const { groups, more } = await client.ask({ type: "find_groups", kind, text, closed });
  return [
    searchForm(`${kind}s`, t("A code, or part of its name or an organiser's"), text),
    tabs(t("Which of them"), [
      [t("Newest"), `#/moderation/${kind}s`, !text && !closed],
      [tc("tournaments or clubs", "Closed"), `#/moderation/${kind}s?closed`, closed],
    ]),
    entries(groups, t("None was found."), groupRow),
    cutShort(more, t("Search for the one that you want.")),
  ];
}

/** @type {Section} */
async function log(search) {
  const page = await client.ask({ type: "moderation_log", before: Number(search.get("before")) || null });
  return [
    logList(page.lines),
    page.before && html("p", linkButton(t("Older"), `#/moderation/log?before=${page.before}`)),
  ];
}

/** @type {Section} */
async function invitations() {
  const { invitations, invitation_only } = await client.ask({ type: "invitations" });
  /** @param {string} code */
  const withdraw = (code) =>
    moderate({ action: "uninvite", code }, [
      t("Withdraw it?"),
      t("Those who have used it stay."),
      tc("an offer", "Withdraw"),
    ]);
  return [
    html("p", invitation_only ? t("New players need an invitation.") : t("This server is open: nobody needs one.")),
    html("div.row", button(t("New invitation"), invite, "primary")),
    entries(invitations, t("No invitation is open."), ({ code, note, used, uses, expires }) => [
      [
        html("p", html("b", code), " ", html("bdi", note)),
        html("p.faint.note", t("Used {used} of {uses} · until {time}", { used, uses, time: moment(expires) })),
        shareBox(t("The link of invitation {code}", { code }), `${location.origin}/#/invitation/${code}`),
      ],
      button(tc("an offer", "Withdraw"), () => withdraw(code)),
    ]),
  ];
}

function invite() {
  const [usesField, uses] = choiceAmong(t("Players"), [1, 5, 10, 30, 60, 200, 1000], String);
  const [lengthField, length] = choice(t("It lasts"), DURATIONS, String(DURATIONS[3][0]));
  return moderate(
    () => ({ action: "invite", uses: Number(uses.value), duration_ms: Number(length.value) }),
    [t("New invitation"), t("Anyone who has its link can make an account."), t("Make it")],
    html("div.fields", usesField, lengthField),
  );
}
