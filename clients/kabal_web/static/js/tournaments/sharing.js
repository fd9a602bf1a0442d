// Links, QR codes and exports, and a tournament's terms in full.

/** @import { Tournament } from "protocol" */
import { button, html } from "../ui/dom.js";
import { invitationNote, localLinkNote } from "../ui/invitation-note.js";
import { t, tn, tx } from "../ui/language.js";
import { nameTag } from "../ui/standings.js";
import { bullets, panel, shareBox } from "../ui/widgets.js";
import { titleOf } from "../ui/wording.js";
import { direct } from "./rulings.js";
import { FORMATS, hasSeries, length } from "./wording.js";

/** @type {Record<string, string>} */
const UNDO = {
  free: t("Undo is free."),
  "no-peek": t("A move that shows a new card cannot be undone."),
  off: t("Undo is off."),
};

/** @type {(joinCode: string, step?: string) => string} */
const joinLink = (joinCode, step = "j") => `${location.origin}/${step}/${joinCode}`;

/** @type {(joinCode: string, step?: string) => HTMLElement} `step` is what comes before the code in its link. */
export const joinCard = (joinCode, step = "j") =>
  html(
    "div.join-card",
    html("img", {
      src: `/api/qr.svg?${new URLSearchParams({ link: joinLink(joinCode, step) })}`,
      alt: t("A QR code of the link to join"),
    }),
    html("p", html("small", `${location.host}/${step}/`), html("b", joinCode)),
  );

/** @param {Tournament} tournament */
export function invitePanel(tournament) {
  const { join_code, shown_join_code, settings, code, state, you } = tournament;
  const joinCode = join_code ?? shown_join_code ?? (settings.listed ? code : null);
  const show = /** @type {any} */ ({ show_join_code: !settings.show_join_code });
  const label = settings.show_join_code ? t("Hide it from the audience") : t("Show it on the projector");
  if (!joinCode || state === "finished") return null;
  return panel(
    t("Invite players"),
    joinCard(joinCode),
    shareBox(t("The link to join"), joinLink(joinCode)),
    localLinkNote(),
    invitationNote(),
    you?.organiser && button(label, () => direct(tournament, { action: "set", settings: show })),
  );
}

/** @param {Tournament} tournament */
export function sharePanels(tournament) {
  const { code, settings } = tournament;
  const canJoin = settings.listed || settings.show_join_code;
  /** @type {(label: string, href: string, name: string) => HTMLElement} */
  const download = (label, href, name) => html("a.button", { href, download: name }, label);
  return [
    invitePanel(tournament),
    panel(
      t("For the audience"),
      html(
        "p.faint",
        canJoin ? t("This link is for watching.") : t("This link is for watching. Nobody can join by it."),
      ),
      shareBox(t("The link to watch"), `${location.origin}/t/${code}`),
      html("a.button", { href: `#/projector/${code}`, target: "_blank" }, t("Open the projector page")),
    ),
    panel(
      t("Results"),
      html(
        "div.row.even",
        download(t("Spreadsheet (Excel)"), `/api/tournament.xlsx?code=${code}`, `kabal-${code}.xlsx`),
        download(t("Spreadsheet (CSV)"), `/api/tournament.csv?code=${code}`, `kabal-${code}.csv`),
        download("JSON", `/api/tournament?code=${code}`, `kabal-${code}.json`),
      ),
      html("p.faint.note", tx("To check them: {command}", { command: html("code", `kabal tournament audit ${code}`) })),
    ),
  ];
}

/** @param {Tournament} tournament */
export function termsPanel({ settings, organisers, club }) {
  const { format, games, drop, qualifiers, best_of, limit_ms, grace_ms, undo, numbered, timed, break_ms } = settings;
  const series = hasSeries(settings);
  const points = [
    FORMATS.get(format)?.about,
    series && t("A round gives 2 points for each player below you, and 1 for each tied with you."),
    series &&
      drop > 0 &&
      tn("Each player drops their worst round.", "Each player drops their worst {count} rounds.", drop),
    series &&
      (timed
        ? t("Rounds start by themselves, {time} apart.", { time: length(break_ms) })
        : t("The organiser starts each round.")),
    format === "cup" && t("The best {count} go on to the knockout.", { count: qualifiers }),
    (format === "cup" || format === "knockout") &&
      best_of > 1 &&
      t("A match is the best of {count} duels.", { count: best_of }),
    format === "arena" && t("A duel gives 2 points for a win and 1 for a tie, doubled after two wins in a row."),
    format !== "arena" &&
      games.length > 1 &&
      t("The rounds take these in turn: {games}.", { games: games.map(titleOf).join(", ") }),
    `${t("A deal lasts at most {limit}, and {grace} after its first win.", { limit: length(limit_ms), grace: length(grace_ms) })} ${UNDO[undo] ?? ""}`,
    numbered
      ? t("The organiser has named numbered deals, and can know the cards.")
      : t("The deals are secret and winnable."),
  ];
  const names = organisers.flatMap((it, index) => [index ? ", " : "", nameTag(it, it.id)]);
  return panel(
    t("How it is played"),
    bullets(points),
    names.length > 0 && html("p", tx("Organised by {names}", { names: html("span", names) })),
    club && html("p", html("a", { href: `#/club/${club}` }, t("Its club"))),
  );
}
