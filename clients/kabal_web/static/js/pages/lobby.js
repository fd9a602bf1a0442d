// The lobby: everyone and everything that is open to a player who wants a game.

/** @import { ListedChallenge, ListedRoom, Lobby, Message, Player } from "protocol" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Page } from "./frame.js" */
import { challengeButton, challengeDialog } from "../lobby/challenge.js";
import { followLobby } from "../lobby/following.js";
import { lobbyIcon } from "../lobby/icons.js";
import { listedChoice } from "../lobby/listed.js";
import { queueFor } from "../lobby/quick-match.js";
import { challengeDetail, peopleOnline, peopleWaiting, roomDetail, whenItStarts } from "../lobby/wording.js";
import { games, query } from "../net/api.js";
import { client } from "../net/client.js";
import { isStranger, lookOn } from "../net/onlooker.js";
import { begin, gameChoice } from "../table/new-game.js";
import { dialog } from "../ui/dialogs.js";
import { attempt, button, fill, html, linkButton, toast, update } from "../ui/dom.js";
import { language, t, tc, tn } from "../ui/language.js";
import { nameTag, progressBars } from "../ui/standings.js";
import { figures } from "../ui/widgets.js";
import { titleOf } from "../ui/wording.js";
import { drawPage } from "./frame.js";

/** @type {Page} */
export async function lobbyPage(main, _, until) {
  /** @type {Lobby} */
  let shown = await query("lobby");
  const [counts, panels] = ["figures head-count", "panels lobby"].map((name) => html("div", { class: name }));
  const trouble = html("p.faint", { role: "status" });
  const naming = html("div.naming");
  function draw() {
    shown = client.state.lobby.view ?? shown;
    update(trouble, client.state.connection === "reconnecting" && t("Reconnecting…"));
    update(counts, headCount(shown));
    update(panels, ...[quickMatch, people, rooms, challenges, nextTournament, liveRace].map((part) => part(shown)));
  }
  client.listen(draw, until);
  followLobby(until, { named: true });
  draw();
  drawPage(main, until, t("Lobby"), [counts, trouble, naming, panels]);

  /** @param {Message} message */
  function hear(message) {
    if (message.type === "lobby") shown = message;
    draw();
  }
  if (isStranger()) attempt(() => lookOn({ type: "follow_lobby" }, until, hear));
  else attempt(() => offerListing(naming));
}

/** @param {HTMLElement} place */
async function offerListing(place) {
  const { listed } = await client.ask({ type: "account" });
  const note = t("Others see your name here while you have this page open.");
  fill(place, html("p.faint", note), listedChoice(listed));
}

/** @param {Lobby} lobby */
const headCount = (lobby) =>
  figures([
    [peopleOnline(lobby).toLocaleString(language), t("Online")],
    [lobby.playing.toLocaleString(language), tc("head count", "Playing")],
    [peopleWaiting(lobby).toLocaleString(language), tc("head count", "Waiting")],
  ]);

/** @type {(picture: Parameters<typeof lobbyIcon>[0], heading: string, ...children: Child[]) => HTMLElement} */
const section = (picture, heading, ...children) =>
  html("section", { class: `panel of-${picture}` }, html("h2", lobbyIcon(picture), heading), ...children);

/** @type {(title: Child, detail: string, action: Child) => HTMLElement} */
const row = (title, detail, action) => html("li", html("span", title, " ", detail && html("small", detail)), action);

/** @type {(rows: HTMLElement[], otherwise?: string) => HTMLElement} */
const list = (rows, otherwise = "") => (rows.length ? html("ul.listing", rows) : html("p.faint", otherwise));

/** @param {Lobby} lobby */
function quickMatch({ waiting }) {
  const rows = [...games.values()].map(({ id, title }) => {
    const count = waiting[id] ?? 0;
    const detail = count ? tn("{count} waits for a rival", "{count} wait for a rival", count) : t("Nobody is waiting");
    const action =
      client.state.queued === id
        ? button(t("Cancel"), () => client.leave())
        : button(t("Play"), () => queueFor(id), count ? "primary" : "");
    return row(title, detail, action);
  });
  const note = t("You practise while you wait. If nobody comes, you are offered a bot or a ghost.");
  return section("waiting", t("Quick match"), list(rows), html("p.faint.note", note));
}

/** @param {Lobby} lobby */
function people({ players }) {
  /** @param {Player} player */
  const person = (player) => row(nameTag(player, player.id), "", challengeButton(player));
  const others = players.filter((it) => it.id !== client.player?.id);
  return section(
    "online",
    t("Free to play"),
    list(others.map(person), t("Nobody else has the lobby open, or is listed.")),
    button(t("Challenge by name"), () => challengeDialog()),
  );
}

/** @param {Lobby} lobby */
function rooms(lobby) {
  /** @param {ListedRoom} room */
  const open = (room) =>
    row(
      nameTag(room.host, room.host.id),
      roomDetail(room),
      room.code === client.state.room?.code
        ? linkButton(t("Your room"), "#/")
        : linkButton(t("Join"), `#/room/${room.code}`, "primary"),
    );
  const about = t("It has two seats, and anyone may take the other one or watch.");
  /** @param {string} game */
  const create = (game) => begin({ type: "create_room", game, public: true });
  return section(
    "room",
    t("Open rooms"),
    list(lobby.rooms.map(open), t("No public room has a free seat.")),
    button(t("Open a public room"), () => askForGame(t("Open a public room"), about, t("Open it"), create)),
  );
}

/** @param {Lobby} lobby */
function challenges(lobby) {
  /** @param {string} code */
  async function takeDown(code) {
    await client.askNow({ type: "list_challenge", code, listed: false });
    toast(t("It is no longer listed. Its link still works."));
  }
  /** @param {ListedChallenge} challenge */
  const open = (challenge) =>
    row(
      nameTag(challenge.maker, challenge.maker.id),
      challengeDetail(challenge),
      challenge.maker.id === client.player?.id
        ? button(t("Take down"), () => takeDown(challenge.code))
        : linkButton(tc("a challenge", "Try"), `#/challenge/${challenge.code}`, "primary"),
    );
  /** @param {string} game */
  async function create(game) {
    const code = (await begin({ type: "create_challenge", game })) && client.state.liveRun?.state.code;
    if (code) await client.ask({ type: "list_challenge", code });
  }
  const about = t("You play a deal now, and for 48 hours anyone may race your ghost on it.");
  return section(
    "ghost",
    t("Open challenges"),
    list(lobby.challenges.map(open), t("Nobody has posted a challenge.")),
    button(t("Post a challenge"), () => askForGame(t("Post a challenge"), about, t("Deal the cards"), create)),
  );
}

/** @param {Lobby} lobby */
function nextTournament({ tournament }) {
  const rows = (tournament ? [tournament] : []).map((it) =>
    row(
      html("bdi", it.name),
      `${whenItStarts(it)} · ${tn("{count} entrant", "{count} entrants", it.entrants)}`,
      linkButton(t("See it"), `#/tournament/${it.code}`, "primary"),
    ),
  );
  return section(
    "tournament",
    t("Next tournament"),
    list(rows, t("No public tournament is planned.")),
    linkButton(t("All events"), "#/tournaments"),
  );
}

/** @param {Lobby} lobby */
function liveRace({ race }) {
  const rows = race
    ? [row(titleOf(race.game), "", linkButton(t("Watch live"), `#/watch/${race.code}`, "primary"))]
    : [];
  return section(
    "race",
    t("Live race"),
    list(rows, t("No public race is under way.")),
    race && progressBars(race.players),
    linkButton(t("All races"), "#/watch"),
  );
}

/** @type {(heading: string, about: string, label: string, act: (game: string) => unknown) => Promise<string>} */
function askForGame(heading, about, label, act) {
  const [field, game] = gameChoice();
  return dialog(heading, [html("p", about), field], [label], { act: () => act(game.value) });
}
