// A tournament for the wall of a room. Nobody has to touch it, and it shows no card until the tournament is over.

/** @import { Tournament } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Page } from "./frame.js" */
import { readCode } from "../game/typed.js";
import { Refusal } from "../refusals.js";
import { replayedRun } from "../table/replayed-run.js";
import { latestNotice } from "../tournaments/bar.js";
import { trouble } from "../tournaments/next-card.js";
import { joinCard } from "../tournaments/sharing.js";
import { headline, newsLines } from "../tournaments/situation.js";
import { bracketView, hasWinner, liveRaces, podium, pointsTable } from "../tournaments/standings.js";
import { follow, tournamentOf } from "../tournaments/store.js";
import { terms, wasPlayed } from "../tournaments/wording.js";
import { button, fill, html, update } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { said } from "../ui/server-words.js";
import { nameTag } from "../ui/standings.js";
import { clock } from "../ui/wording.js";
import { every } from "./frame.js";

const ROWS = 10;
const LEAST_TYPE_PERCENT = 60;
const TURN_MS = 8000;
const REPLAY_MS = 45_000;
const REST_MS = 4000;

/** @type {Page} */
export async function projectorPage(main, [, typed], until) {
  const code = await follow(readCode(typed), until);
  if (until.aborted) return;
  const [screen, replay] = [html("div.projector"), winningReplay(until)];
  let [scene, since] = ["", 0];
  function draw() {
    const tournament = /** @type {Tournament} */ (tournamentOf(code));
    const { name, state, shown_join_code, winning_run, situation } = tournament;
    const notice = latestNotice(tournament);
    // Each new table is shown from its top.
    const now = `${state} ${tournament.round} ${tournament.settings.format === "arena" || tournament.racing}`;
    if (now !== scene) [scene, since] = [now, Date.now()];
    const turn = Math.floor((Date.now() - since) / TURN_MS);
    const over = hasWinner(tournament);
    const invites = shown_join_code && state !== "finished" && !tournament.bracket.length;
    document.title = `${name} · kabal`;
    replay.show(over ? winning_run : null, tournament.standings[0]?.name);
    update(
      screen,
      html(
        "div.wall-head",
        html("div", html("h1", html("bdi", name)), html("p", trouble() || terms(tournament))),
        html("h2", headline(situation)),
      ),
      html(
        "div",
        { class: over && winning_run ? "wall beside-replay" : "wall" },
        ...(over ? finalWall(tournament, turn) : wall(tournament, turn)),
        invites && html("div", { class: state === "open" ? "invite large" : "invite" }, joinCard(shown_join_code)),
      ),
      html(
        "div.wall-foot",
        situation.detail && html("p", said(situation.detail)),
        newsLines(situation).slice(situation.detail ? -1 : -2), // The phones come by the same address, and get no wake lock without HTTPS.
        location.protocol === "http:" &&
          state !== "finished" &&
          html("p.sleep-warning", t("Keep your phone's screen on. If it sleeps, you miss your turn.")),
      ),
      notice && html("p.notice", { role: "status" }, notice.reason),
      document.fullscreenEnabled &&
        !document.fullscreenElement &&
        button(t("Full screen"), () => document.documentElement.requestFullscreen(), "full-screen"),
    );
    shrinkToFit(screen);
  }
  fill(main, html("div.projection.felt", screen, replay.element));
  every(250, until, draw);
  draw();
}

/** @param {HTMLElement} screen Nobody can scroll a wall, so long names or much news make its type smaller. */
function shrinkToFit(screen) {
  const wall = /** @type {HTMLElement} */ (screen.querySelector(".wall"));
  for (let percent = 100; percent >= LEAST_TYPE_PERCENT; percent -= 5) {
    screen.style.setProperty("--fit", `${percent}%`);
    if (wall.scrollHeight <= wall.clientHeight && wall.scrollWidth <= wall.clientWidth) return;
  }
}

/**
 * A long list turns its own pages.
 * @type {<T>(items: T[], size: number, turn: number) => T[]}
 */
function pageOf(items, size, turn) {
  const pages = Math.ceil(items.length / size) || 1;
  // The first page matters most, so it stays for two turns.
  const page = Math.max(0, (turn % (pages + 1)) - 1);
  return items.slice(page * size, (page + 1) * size);
}

/** @type {(tournament: Tournament, turn: number) => Child[]} */
function wall(tournament, turn) {
  const { standings, bracket, rounds } = tournament;
  const races = liveRaces(tournament, 8, 3);
  const live = races.length > 0 && html("div.races", races);
  if (bracket.length) return [live, bracketView(tournament, bracketInPlay(tournament, turn))];
  if (!wasPlayed(tournament))
    return [html("ul.crowd", ...pageOf(standings, 32, turn).map((it) => html("li", nameTag(it))))];
  const scored = rounds.some((it) => it.status === "closed") || tournament.settings.format === "arena";
  if (live) return [live, scored && pointsTable(tournament, pageOf(standings, ROWS, turn), { scores: false })];
  if (standings.length <= ROWS) return [pointsTable(tournament, standings, { scores: rounds.length <= 8 })];
  const rows = pageOf(standings, 2 * ROWS, turn);
  const half = Math.ceil(rows.length / 2);
  const scores = !tournament.shown_join_code && rounds.length <= 3;
  return [rows.slice(0, half), rows.slice(half)].map((part) => pointsTable(tournament, part, { scores }));
}

/** @type {(tournament: Tournament, turn: number) => Tournament["bracket"]} At most four matches fit one above another. */
function bracketInPlay({ bracket }, turn) {
  const lastRounds = bracket.slice(-7);
  const early = bracket.slice(0, -7).find((it) => !it.winner);
  const matches = bracket.filter((it) => it.round === early?.round && !it.bye);
  return early ? pageOf(matches, 4, turn) : lastRounds;
}

/** @type {(tournament: Tournament, turn: number) => Child[]} */
function finalWall(tournament, turn) {
  const others = pageOf(
    tournament.standings.filter((it) => (it.rank ?? 0) > 3),
    4,
    turn,
  );
  return [
    html("div.final", podium(tournament), others.length > 0 && pointsTable(tournament, others, { scores: false })),
  ];
}

/** @param {AbortSignal} until The winner's run, played over and over in at most 45 seconds. */
function winningReplay(until) {
  const element = html("figure.winning-replay", { hidden: true });
  const caption = html("figcaption");
  /** @type {Awaited<ReturnType<typeof replayedRun>> | null} */
  let run = null;
  let [wanted, winner, began] = [/** @type {string | null} */ (null), "", 0];
  every(50, until, () => {
    if (!run) return;
    const ms = run.points.at(-1)?.[0] ?? 0;
    // However fast it was played, each move is given time to be seen.
    const lasts = Math.max(1, Math.min(REPLAY_MS, Math.max(ms, 300 * run.points.length)));
    const share = Math.min(1, ((Date.now() - began) % (lasts + REST_MS)) / lasts);
    const move = Math.floor(share * run.points.length);
    run.showMove(move);
    update(
      caption,
      html("span", t("{name}'s best run", { name: winner })),
      html("b", clock(run.points[move - 1]?.[0] ?? 0)),
    );
  });
  /** @param {string} id */
  async function load(id) {
    try {
      const loaded = await replayedRun(id, until);
      if (wanted !== id) return;
      [run, began, element.hidden] = [loaded, Date.now(), false];
      fill(element, caption, loaded.element);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setTimeout(() => until.aborted || wanted !== id || load(id), REST_MS);
    }
  }
  return {
    element,
    /** @type {(id: string | null, name?: string) => void} */
    show(id, name = "") {
      winner = name;
      if (id === wanted) return;
      [wanted, run, element.hidden] = [id, null, true];
      if (id) load(id);
    },
  };
}
