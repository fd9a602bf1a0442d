"""What a player is told before they part with an account. Its twin is `account/left-behind.js`."""

from kabal_protocol.account import AccountSummary, Involvement

from .language import t, tn


def _runs_alone(part: Involvement) -> bool:
    return part.organiser and not part.other_organisers


def ties_of(account: AccountSummary) -> list[str]:
    """What cannot be seen to by somebody who is no longer this player."""
    clubs = [
        t("You are the only organiser of the club {name}. Nobody else can run it.", name=club.name)
        if _runs_alone(club)
        else t("You are in the club {name}.", name=club.name)
        for club in account.clubs
    ]
    tournaments = [
        t("You are the only organiser of the tournament {name}. Nobody else can run it.", name=it.name)
        if _runs_alone(it)
        else t("The tournament {name} goes on without you.", name=it.name)
        for it in account.tournaments
    ]
    return [t("A contest is under way, and its clock runs on.")] * account.playing + clubs + tournaments


def describe_signing_out(name: str, account: AccountSummary) -> str:
    stops = tn(
        "This device will stop being {name}, who has {count} contest played.",
        "This device will stop being {name}, who has {count} contests played.",
        account.played,
        name=name,
    )
    if account.has_recovery_code:
        way_back = t("Your recovery code brings the account back.")
    elif account.other_devices:
        way_back = t("A link code from your other device brings the account back.")
    else:
        lost = t("You have no other device and no recovery code, so the account is lost for good.")
        way_back = f"{lost} {t('To keep it, first run: kabal account recover')}"
    return "\n".join([stops, *ties_of(account), way_back])


def describe_deleting(account: AccountSummary) -> str:
    lines = [t("The contest that you are playing ends.")] * account.playing
    for club in account.clubs:
        if not club.others:
            lines.append(t("The club {name} closes, since you are its last member.", name=club.name))
        elif _runs_alone(club):
            lines.append(t("Another member becomes the organiser of the club {name}.", name=club.name))
        else:
            lines.append(t("You leave the club {name}.", name=club.name))
    lines += [
        t("The tournament {name} is left with no organiser.", name=it.name)
        if _runs_alone(it)
        else t("The tournament {name} goes on without you.", name=it.name)
        for it in account.tournaments
    ]
    lines.append(t("Your runs stay without your name, so that others' standings still hold."))
    lines.append(t("Nobody can take your name for 30 days or more. A ban or a report stays on record with it."))
    return "\n".join(lines)


def describe_listing(*, listed: bool) -> str:
    if listed:
        return t("You are named in the lobby whenever you are online.")
    return t("You are named in the lobby only while you have it open.")
