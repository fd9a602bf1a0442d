// What a player is told before they part with an account. Its twin is kabal_cli/text/account.py.

/** @import { AccountSummary, Involvement } from "protocol" */
import { html } from "../ui/dom.js";
import { t, tn } from "../ui/language.js";

/** @param {(string | false)[]} sentences */
function list(sentences) {
  const items = sentences.filter(Boolean).map((it) => html("li", it));
  return items.length > 0 && html("ul.left-behind", items);
}

/** @param {Involvement} part */
const runsAlone = (part) => part.organiser && !part.other_organisers;

/** @param {AccountSummary} account */
export const hasNoWayBack = (account) => !account.other_devices && !account.has_recovery_code;

/** @type {(name: string, account: AccountSummary) => (HTMLElement | false)[]} By signing out, or by using a code. */
export function leftBehind(name, account) {
  const stops = tn(
    "This browser will stop being {name}, who has {count} contest played.",
    "This browser will stop being {name}, who has {count} contests played.",
    account.played,
    { name },
  );
  const ties = [
    account.playing && t("A contest is under way, and its clock runs on."),
    ...account.clubs.map((club) =>
      runsAlone(club)
        ? t("You are the only organiser of the club {name}. Nobody else can run it.", { name: club.name })
        : t("You are in the club {name}.", { name: club.name }),
    ),
    ...account.tournaments.map((it) =>
      runsAlone(it)
        ? t("You are the only organiser of the tournament {name}. Nobody else can run it.", { name: it.name })
        : t("The tournament {name} goes on without you.", { name: it.name }),
    ),
  ];
  const wayBack = hasNoWayBack(account)
    ? html("b", t("You have no other device and no recovery code, so the account is lost for good."))
    : account.has_recovery_code
      ? t("Your recovery code brings the account back.")
      : t("A link code from your other device brings the account back.");
  return [html("p", stops), list(ties), html("p", wayBack)];
}

/** @param {AccountSummary} account */
export const lostByDeleting = (account) =>
  list([
    account.playing && t("The contest that you are playing ends."),
    ...account.clubs.map((club) =>
      !club.others
        ? t("The club {name} closes, since you are its last member.", { name: club.name })
        : runsAlone(club)
          ? t("Another member becomes the organiser of the club {name}.", { name: club.name })
          : t("You leave the club {name}.", { name: club.name }),
    ),
    ...account.tournaments.map((it) =>
      runsAlone(it)
        ? t("The tournament {name} is left with no organiser.", { name: it.name })
        : t("The tournament {name} goes on without you.", { name: it.name }),
    ),
    t("Your runs stay without your name, so that others' standings still hold."),
    t("Nobody can take your name for 30 days or more. A ban or a report stays on record with it."),
  ]);
