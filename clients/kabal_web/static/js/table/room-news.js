// Tells a player, on whichever page they are, what a room's host has done to them.

/** @import { Room } from "protocol" */
import { client } from "../net/client.js";
import { Refusal } from "../refusals.js";
import { closeDialogs, dialog } from "../ui/dialogs.js";
import { html, toast } from "../ui/dom.js";
import { t } from "../ui/language.js";

export function announceRoomNews() {
  let [before, told] = [/** @type {Room | null} */ (null), /** @type {string | null} */ (null)];
  client.listen(() => {
    const { room, removedFrom, hosting, free } = client.state;
    if (removedFrom && removedFrom !== told) {
      const { message } = Refusal.of("removed", { code: removedFrom });
      // A dialog would cover a race that they can still finish.
      if (free) closeDialogs();
      if (free) dialog(t("You have been removed"), html("p", message), [], { dismiss: t("OK") });
      else toast(message);
    } else if (room && room.code === before?.code && !hosting && room.revision > before.revision) {
      toast(t("The host has changed the settings. Look at them, and get ready again."));
    } else if (hosting && room?.code === before?.code && room?.host !== before?.host) toast(t("You are the host now."));
    [before, told] = [room, removedFrom];
  });
}
