// Chooses the page from the address, and keeps the header true.

/** @import { Page } from "./pages/frame.js" */
import { announceEndedOffers } from "./lobby/offers.js";
import { noticeLine } from "./moderation/notices.js";
import { downloadAsPlayer, loadGames } from "./net/api.js";
import { client } from "./net/client.js";
import { onTokenChanged, openedBeforeSignOut, restoreToken } from "./net/identity.js";
import { followUpgrades, upgradeUnlessAtTheTable } from "./net/upgrades.js";
import { drawPage } from "./pages/frame.js";
import { offlinePage } from "./pages/offline.js";
import { onDemand } from "./pages/on-demand.js";
import { playPage } from "./pages/play.js";
import { Refusal } from "./refusals.js";
import { openByCode } from "./table/new-game.js";
import { announceRoomNews } from "./table/room-news.js";
import { startTournamentBar } from "./tournaments/bar.js";
import { closeDialogs } from "./ui/dialogs.js";
import { attempt, button, byId, html, linkButton, update } from "./ui/dom.js";
import { t } from "./ui/language.js";
import { translateFrame } from "./ui/language-choice.js";
import { applyPreferences } from "./ui/preferences.js";
import { statusLine } from "./ui/status-bar.js";
import { textForm } from "./ui/widgets.js";

const accountPage = onDemand((it) => it.accountPage);
const appealsPage = onDemand((it) => it.appealsPage);
const bannedPage = onDemand((it) => it.bannedPage);
const boardsPage = onDemand((it) => it.boardsPage);
const lobbyPage = onDemand((it) => it.lobbyPage);
const challengePage = onDemand((it) => it.challengePage);
const clubPage = onDemand((it) => it.clubPage);
const clubsPage = onDemand((it) => it.clubsPage);
const dailyPage = onDemand((it) => it.dailyPage);
const invitationPage = onDemand((it) => it.invitationPage);
const learnPage = onDemand((it) => it.learnPage);
const moderationPage = onDemand((it) => it.moderationPage);
const playerPage = onDemand((it) => it.playerPage);
const projectorPage = onDemand((it) => it.projectorPage);
const racesPage = onDemand((it) => it.racesPage);
const replayPage = onDemand((it) => it.replayPage);
const reviewPage = onDemand((it) => it.reviewPage);
const rulesPage = onDemand((it) => it.rulesPage);
const signedOutPage = onDemand((it) => it.signedOutPage);
const tournamentPage = onDemand((it) => it.tournamentPage);
const tournamentsPage = onDemand((it) => it.tournamentsPage);
const watchPage = onDemand((it) => it.watchPage);

/** @type {[RegExp, Page][]} */
const PAGES = [
  [/^(|room\/.+|practice\/.+)$/, playPage],
  [/^offline\b/, offlinePage],
  [/^lobby\b/, lobbyPage],
  [/^daily$/, dailyPage],
  [/^challenge\/./, challengePage],
  [/^tournaments$/, tournamentsPage],
  [/^(tournament|join)\/./, tournamentPage],
  [/^projector\/./, projectorPage],
  [/^clubs$/, clubsPage],
  [/^club\/./, clubPage],
  [/^boards\b/, boardsPage],
  [/^player\/./, playerPage],
  [/^watch$/, racesPage],
  [/^watch\/./, watchPage],
  [/^review\/./, reviewPage],
  [/^replay\/./, replayPage],
  [/^rules\b/, rulesPage],
  [/^learn\b/, learnPage],
  [/^account$/, accountPage],
  [/^signed-out\b/, signedOutPage],
  [/^appeals$/, appealsPage],
  [/^moderation\b/, moderationPage],
  [/^invitation\b/, invitationPage],
];
/** These make no account, so a browser that is shut out may read as much of them as a stranger may. */
const OPEN_TO_ALL = [
  invitationPage,
  boardsPage,
  playerPage,
  reviewPage,
  replayPage,
  rulesPage,
  learnPage,
  racesPage,
  tournamentsPage,
  tournamentPage,
  projectorPage,
  clubPage,
];
/** @type {Map<Page | undefined, string>} The link in the header that a page lies under, if not that of its address. */
const SECTIONS = new Map([
  [playPage, ""],
  [lobbyPage, ""],
  [tournamentPage, "tournaments"],
  [clubsPage, "tournaments"],
  [clubPage, "tournaments"],
  [rulesPage, "learn"],
]);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();
/** @type {Page | undefined} */
let page;

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [typed, search] = location.hash.replace(/^#\/?/, "").split("?");
  // A link may have gained capitals, a last slash, or the full stop of a sentence. Only a name can end in one.
  const lowered = typed.replace(/^[^/]+/, (name) => name.toLowerCase());
  const path = lowered.replace(lowered.startsWith("player/") ? /\/+$/ : /[/.]+$/, "");
  page = PAGES.find(([pattern]) => pattern.test(path))?.[1];
  document.title = "kabal";
  for (const link of document.querySelectorAll("header nav a, #me")) {
    const section = SECTIONS.get(page) ?? path.split("/")[0];
    const here = link.getAttribute("href") === `#/${section}`;
    link.ariaCurrent = here ? "page" : null;
  }
  drawHeader();
  try {
    if (!page) throw Refusal.of("not_found.page");
    if (page === offlinePage)
      return await loadGames().then(() => offlinePage(main, path.split("/"), signal, new URLSearchParams()));
    const restored = restoreToken().then(() => client.restore());
    // The lessons and the rules open with no network, so they do not wait for the connection.
    const needsNobody = page === learnPage || page === rulesPage;
    if (needsNobody) restored.catch(() => {});
    await Promise.all([loadGames(), needsNobody || restored]);
    if (signal.aborted) return;
    if ((page === clubPage || page === tournamentPage) && openedBeforeSignOut())
      return location.replace("#/signed-out");
    if (client.signedOut && !OPEN_TO_ALL.includes(page)) page = signedOutPage;
    if (client.uninvited && !OPEN_TO_ALL.includes(page)) page = invitationPage;
    if (client.ban && !OPEN_TO_ALL.includes(page)) page = bannedPage;
    if (page !== playPage) client.look();
    /** @param {Page} shown */
    const draw = (shown) => shown(main, path.split("/").map(decodeURIComponent), signal, new URLSearchParams(search));
    if (!signal.aborted) await draw(page).catch((error) => (signal.aborted ? undefined : draw(pageFor(error))));
    if (!signal.aborted && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
    if (!signal.aborted) await upgradeUnlessAtTheTable();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof URIError)) throw error;
    const unreachable = error instanceof Refusal && error.code === "unreachable";
    drawPage(
      main,
      signal,
      t("Sorry"),
      [
        html("p.lead", error.message),
        error instanceof Refusal &&
          ["unknown_tournament", "unknown_club"].includes(error.code) &&
          textForm(t("Have a code?"), t("Open"), openByCode),
        html("p.row", unreachable ? waysOut() : linkButton(t("Play"), "#/", "primary")),
      ],
      unreachable ? "sorry unreachable" : "sorry",
    );
  }
}

/** @param {unknown} error Why a page could not be read. It is thrown on, unless the page needs an account. */
function pageFor(error) {
  const code = error instanceof Refusal && error.code;
  if (code === "banned" && client.ban) return bannedPage;
  if (code !== "invitation_needed") throw error;
  return client.signedOut ? signedOutPage : invitationPage;
}

/** A browser does not fetch a module again once it has failed to, so trying again takes a reload. */
function waysOut() {
  const [, game = ""] = /^#\/(?:practice|learn)(\/[\w-]+)/.exec(location.hash) ?? [];
  return [
    button(t("Try again"), () => location.reload(), "primary"),
    linkButton(t("Practise offline"), `#/offline${game}`),
  ];
}

function drawHeader() {
  const status = statusLine(page === playPage, drawHeader);
  byId("me").dataset.short = t("You");
  update(byId("own-name"), client.player?.name ?? t("You"));
  update(
    byId("alarm"),
    client.unfair &&
      html(
        "p.unfair",
        t("THE DEAL WAS NOT FAIR: {fault}. Do not trust this server's results.", { fault: client.unfair }),
      ),
    status.length > 0 && html("p", ...status),
    page !== projectorPage && noticeLine(),
  );
}

client.listen((notice) => {
  drawHeader();
  if (notice.type === "disconnected" && client.shutOut) {
    closeDialogs();
    route();
  }
  if (notice.type === "countdown" && page !== playPage) location.hash = "#/";
  if (notice.type === "countdown") closeDialogs();
});
addEventListener("hashchange", route);
addEventListener("click", (press) => attempt(() => downloadAsPlayer(press)));
onTokenChanged(() => location.reload());
translateFrame();
applyPreferences();
followUpgrades();
startTournamentBar();
announceRoomNews();
announceEndedOffers();
route();
