// Challenging a player by name.

/** @import { Player } from "protocol" */
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { begin, gameChoice, hasPracticeToLose, practiceWillEnd } from "../table/new-game.js";
import { dialog } from "../ui/dialogs.js";
import { button, fill, html } from "../ui/dom.js";
import { t, tc } from "../ui/language.js";
import { fetchRecord, recordInWords } from "./rival-record.js";

/** @param {Player} [rival] Without one, it asks for a name. */
export async function challengeDialog(rival) {
  const online = (client.state.lobby.view?.players ?? []).filter((it) => it.id !== client.player?.id);
  const record = html("p.record", { role: "status" });
  const name = html("input", { list: "online", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const [gameLabel, game] = gameChoice();
  const who = () => rival?.id ?? name.value.trim();

  async function showRecord() {
    const asked = [who(), game.value];
    const words = asked[0] ? await fetchRecord(asked[0], asked[1]).then(recordInWords, unlessRefused) : "";
    if (asked[0] === who() && asked[1] === game.value) fill(record, words);
  }
  const warned = hasPracticeToLose();
  const send = () => (who() ? begin({ type: "offer_duel", player: who(), game: game.value }, { warned }) : noName());
  for (const field of [name, game]) field.addEventListener("change", showRecord);
  showRecord();

  const suggestions = online.map((it) => html("option", { value: it.name }));
  const body = [
    !rival && html("label", t("Their name"), name, html("datalist", { id: "online" }, suggestions)),
    gameLabel,
    record,
    html("p.faint", t("They have two minutes to accept. You race on the same deal, unrated.")),
    warned && html("p.faint", practiceWillEnd()),
  ];
  const heading = rival ? t("Challenge {name}", { name: rival.name }) : t("Challenge a player");
  await dialog(heading, body, [t("Send it")], { act: send });
}

/** @param {unknown} error Sending the challenge says why. */
const unlessRefused = (error) => (error instanceof Refusal ? "" : Promise.reject(error));

const noName = () => Promise.reject(new Refusal({ code: "unknown_player", message: t("Type the player's name.") }));

/** @type {(rival: Player, kind?: string) => HTMLElement | null} Nothing for the player themselves. */
export const challengeButton = (rival, kind = "") =>
  rival.id === client.player?.id ? null : button(tc("verb", "Challenge"), () => challengeDialog(rival), kind);
