// What the first table does not need. It is fetched as one file, by `fetchLater`.

// Both entries import main.js, so that esbuild puts all that the first table needs into their one shared file.
import "./main.js";

export { glance } from "./lobby/glance.js";
export { accountPage } from "./pages/account.js";
export { appealsPage } from "./pages/appeals.js";
export { bannedPage } from "./pages/banned.js";
export { boardsPage } from "./pages/boards.js";
export { clubPage } from "./pages/club.js";
export { clubsPage } from "./pages/clubs.js";
export { dailyPage } from "./pages/daily.js";
export { invitationPage } from "./pages/invitation.js";
export { learnPage } from "./pages/learn.js";
export { lobbyPage } from "./pages/lobby.js";
export { moderationPage } from "./pages/moderation.js";
export { playerPage } from "./pages/player.js";
export { projectorPage } from "./pages/projector.js";
export { replayPage } from "./pages/replay.js";
export { reviewPage } from "./pages/review.js";
export { rulesPage } from "./pages/rules.js";
export { signedOutPage } from "./pages/signed-out.js";
export { tournamentPage } from "./pages/tournament.js";
export { tournamentsPage } from "./pages/tournaments.js";
export { challengePage, racesPage, watchPage } from "./pages/watch.js";
