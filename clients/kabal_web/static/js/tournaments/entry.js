// What a player can do about their own entry, and keeping this tab ready to be dealt in.

import { client } from "../net/client.js";
import { hasChosenName } from "../net/identity.js";
import { becomePlayer, isStranger } from "../net/onlooker.js";
/** @import { Tournament } from "protocol" */
import { isContest } from "../state/kinds.js";
import { confirmed, dialog } from "../ui/dialogs.js";
import { attempt, button, html } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { choiceAmong } from "../ui/widgets.js";
import { expectsToPlay, ownTournaments } from "./store.js";
import { isMatch } from "./wording.js";

/** @param {string} title For a player who still has the name that they were given. It may be left empty. */
export function nameField(title) {
  if (!client.player || hasChosenName(client.player)) return null;
  const field = html("input", { placeholder: client.player.name, autocomplete: "nickname" });
  const save = () => field.value.trim() && client.askNow({ type: "rename", name: field.value.trim() });
  return { label: html("label", title, field), save };
}

/** @type {(title: string, enter: () => Promise<void>) => Promise<unknown>} It first asks for a name, if need be. */
export function joinByName(title, enter) {
  const naming = nameField(title);
  const act = () => Promise.resolve(naming?.save()).then(enter);
  return naming ? dialog(t("What should we call you?"), naming.label, [t("Join")], { act }) : enter();
}

/** @type {(tournament: Tournament, code?: string) => Promise<unknown>} */
export async function join(tournament, code = tournament.code) {
  if (isStranger() && !(await becomePlayer())) return;
  const enter = () => client.askNow({ type: "join_tournament", code }).then(() => client.sitDown());
  return tournament.you?.status ? enter() : joinByName(t("Your name in the table"), enter);
}

/** @param {Tournament} tournament */
export async function withdraw(tournament) {
  const { code, state, bracket } = tournament;
  const consequence = bracket.length
    ? t("You lose your match by a walkover, and any duel that you are playing.")
    : t("Your points stay in the table. A race that you are playing is resigned.");
  if (
    state === "open" ||
    (await confirmed(t("Withdraw?"), consequence, tc("from a tournament", "Withdraw"), t("Stay")))
  )
    await client.askNow({ type: "leave_tournament", code });
}

/** @type {(tournament: Tournament, out: boolean) => Promise<void>} */
export async function sitOut({ code, bracket }, out) {
  const risk = t("If you are not back in time for your next duel, your rival gets a walkover.");
  if (out && bracket.length && !(await confirmed(t("Sit out?"), risk, t("Sit out"), t("Stay")))) return;
  await client.askNow({ type: "sit_out", code, out });
}

/** @param {Tournament} tournament The buttons of an invitation or an offer that is still open. */
export function answers(tournament) {
  const leave = () => client.askNow({ type: "leave_tournament", code: tournament.code });
  if (tournament.state !== "open") return [];
  if (tournament.you?.status === "invited")
    return [button(t("Accept"), () => join(tournament), "primary"), button(t("Decline"), leave)];
  return isMatch(tournament) && tournament.you?.status === "entered" ? [button(t("Withdraw the offer"), leave)] : [];
}

export function matchButton() {
  return client.state.mayOfferMatch && button(t("Offer a match"), offerMatch);
}

async function offerMatch() {
  const [label, select] = choiceAmong(t("Length"), [3, 5, 7, 9], (count) => t("Best of {count}", { count }));
  const body = [html("p", t("Duel after duel on this room's terms, until one of you has won more than half.")), label];
  const act = () => client.askNow({ type: "offer_match", best_of: Number(select.value) });
  await dialog(t("Offer a match"), body, [t("Offer it")], { act });
}

/** @param {Tournament} tournament Whether the player's cards would go to another connection, or to none. */
export const dealtElsewhere = (tournament) => client.state.looking && expectsToPlay(tournament);

export const playHereButton = () => button(t("Play here"), () => client.takeControl(), "primary");

let taking = false;

/** Only the connection in control is dealt in. An entrant's tab takes it if nobody has it and no contest is under way. */
export async function takeSeatIfFree() {
  const there = client.state.whereabouts;
  const free = there && !there.connected && !isContest(there.playing);
  if (taking || !free || document.hidden || client.state.failure || !ownTournaments().some(dealtElsewhere)) return;
  taking = true;
  await attempt(() => client.takeControl().finally(() => (taking = false)));
}
