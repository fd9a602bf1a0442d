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

const bannedPage = onDemand("bannedPage");
const invitationPage = onDemand("invitationPage");
const projectorPage = onDemand("projectorPage");
const signedOutPage = onDemand("signedOutPage");

/**
 * @typedef {object} Route
 * @property {RegExp} path
 * @property {Page} page
 * @property {string} [under] The link in the header that it lies under, if not that of its address.
 * @property {boolean} [open] It makes no account, so a browser that is shut out may read as much as a stranger may.
 * @property {boolean} [local] It opens with no network, so it does not wait for the connection.
 * @property {boolean} [personal] It is not shown again to whoever presses Back after a player has signed out.
 */

/** @type {Route[]} */
const ROUTES = [
  { path: /^(|room\/.+|practice\/.+)$/, page: playPage, under: "" },
  { path: /^offline\b/, page: offlinePage },
  { path: /^lobby\b/, page: onDemand("lobbyPage"), under: "" },
  { path: /^daily$/, page: onDemand("dailyPage") },
  { path: /^challenge\/./, page: onDemand("challengePage") },
  { path: /^tournaments$/, page: onDemand("tournamentsPage"), open: true },
  { path: /^(tournament|join)\/./, page: onDemand("tournamentPage"), under: "tournaments", open: true, personal: true },
  { path: /^projector\/./, page: projectorPage, open: true },
  { path: /^clubs$/, page: onDemand("clubsPage"), under: "tournaments" },
  { path: /^club\/./, page: onDemand("clubPage"), under: "tournaments", open: true, personal: true },
  { path: /^boards\b/, page: onDemand("boardsPage"), open: true },
  { path: /^player\/./, page: onDemand("playerPage"), open: true },
  { path: /^watch$/, page: onDemand("racesPage"), open: true },
  { path: /^watch\/./, page: onDemand("watchPage") },
  { path: /^review\/./, page: onDemand("reviewPage"), open: true },
  { path: /^replay\/./, page: onDemand("replayPage"), open: true },
  { path: /^rules\b/, page: onDemand("rulesPage"), under: "learn", open: true, local: true },
  { path: /^learn\b/, page: onDemand("learnPage"), open: true, local: true },
  { path: /^account$/, page: onDemand("accountPage") },
  { path: /^signed-out\b/, page: signedOutPage },
  { path: /^appeals$/, page: onDemand("appealsPage") },
  { path: /^moderation\b/, page: onDemand("moderationPage") },
  { path: /^invitation\b/, page: invitationPage, open: true },
];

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
  const found = ROUTES.find((it) => it.path.test(path));
  page = found?.page;
  document.title = "kabal";
  for (const link of document.querySelectorAll("header nav a, #me")) {
    const section = found?.under ?? path.split("/")[0];
    const here = link.getAttribute("href") === `#/${section}`;
    link.ariaCurrent = here ? "page" : null;
  }
  drawHeader();
  try {
    if (!page) throw Refusal.of("not_found.page");
    if (page === offlinePage)
      return await loadGames().then(() => offlinePage(main, path.split("/"), signal, new URLSearchParams()));
    const restored = restoreToken().then(() => client.restore());
    if (found?.local) restored.catch(() => {});
    await Promise.all([loadGames(), found?.local || restored]);
    if (signal.aborted) return;
    if (found?.personal && openedBeforeSignOut()) return location.replace("#/signed-out");
    if (client.signedOut && !found?.open) page = signedOutPage;
    if (client.uninvited && !found?.open) page = invitationPage;
    if (client.ban && !found?.open) page = bannedPage;
    if (page !== playPage) client.look();
    /** @param {Page} shown */
    const draw = (shown) => shown(main, path.split("/").map(decodeURIComponent), signal, new URLSearchParams(search));
    if (!signal.aborted) await draw(page).catch((error) => (signal.aborted ? undefined : draw(pageFor(error))));
    if (!signal.aborted && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
    if (!signal.aborted) await upgradeUnlessAtTheTable();
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof URIError)) throw error;
    const unreachable = error instanceof Refusal && error.code === "unreachable";
    drawPage(main, signal, { heading: t("Sorry"), kind: unreachable ? "sorry unreachable" : "sorry" }, [
      html("p.lead", error.message),
      error instanceof Refusal &&
        ["unknown_tournament", "unknown_club"].includes(error.code) &&
        textForm(t("Have a code?"), t("Open"), openByCode),
      html("p.row", unreachable ? waysOut() : linkButton(t("Play"), "#/", "primary")),
    ]);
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
