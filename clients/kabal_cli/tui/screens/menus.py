"""The menus behind the home screen's entries. Most of them answer with something to play."""

from typing import Final

from kabal_client import Client
from kabal_engine import Refusal
from kabal_engine.deal import read_number
from kabal_protocol.codes import bare_code
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.parts import Level, Settings

from ...play.intent import (
    AcceptChallenge,
    BotRace,
    ChallengePlayer,
    Daily,
    Intent,
    JoinChallenge,
    JoinRoom,
    NewChallenge,
    NewRoom,
    Practice,
)
from ...play.rivals import about_rival
from ...play.terms import TERMS, read_terms
from ...text.contests import describe_contest, describe_elsewhere, title
from ...text.formatting import day, span
from ...text.language import t, translator_credits
from ...text.listings import daily_standing
from ...text.lobby import describe_challenge_to_us
from ...text.parsing import read_date, read_room_deal
from ...text.server_words import refusal_text
from ...text.stats import describe_past_daily, month_after
from ...text.words import in_words, with_grade
from ..dialogs import Dialogs
from ..widgets.choices import next_after

_LEVELS: Final[dict[str, Level]] = {"e": "easy", "m": "medium", "h": "hard"}
_PAST_DAILIES: Final = 10
_USUAL: Final = {"deal": "winnable", "undo": "free", "limit": "15"}
_TERM_KEYS: Final = {
    "game": "a",
    "seats": "s",
    "deal": "d",
    "grade": "h",
    "undo": "u",
    "limit": "t",
    "grace": "g",
    "public": "p",
    "play": "i",
}
_SWITCHES: Final = {
    "a": ("autoplay", t("Safe autoplay")),
    "f": ("four_colour", t("Four-colour pack")),
    "l": ("light", t("Light theme")),
    "s": ("ascii", t("ASCII only")),
}


async def may_play_here(dialogs: Dialogs, client: Client) -> bool:
    """Take control, asking first if that would disturb another terminal or browser."""
    if client.state.busy_elsewhere and (there := client.state.whereabouts):
        cost = " ".join([describe_elsewhere(there), t("You can play in one place at a time.")])
        if not await dialogs.confirm(
            t("Play here instead?"), cost, yes=t("Yes, play here"), no=t("No, leave it there")
        ):
            return False
    await client.take_control()
    await client.until(lambda: client.state.caught_up)
    return True


async def bot_race(dialogs: Dialogs, game: str) -> Intent | None:
    choice = await dialogs.menu(t("Race a bot"), {key: in_words(level).capitalize() for key, level in _LEVELS.items()})
    return BotRace(game, _LEVELS[choice]) if choice else None


async def room(dialogs: Dialogs, game: str) -> Intent | None:
    choice = await dialogs.menu(
        t("Rooms"), {"o": t("Open a room for {game}", game=title(game)), "j": t("Join one by its code")}
    )
    if choice == "j":
        code = await dialogs.question(t("Join a room"), t("Its code:"))
        return JoinRoom(bare_code(code)) if code else None
    return await _new_room(dialogs, game) if choice else None


async def daily(dialogs: Dialogs, client: Client, game: str) -> Intent | None:
    dailies = await client.api.dailies(client.player.id)
    games = {str(number): it for number, it in enumerate(dailies.games, 1)}
    choices = {key: f"{with_grade(title(it.game), it.grade)}: {daily_standing(it)}" for key, it in games.items()}
    streaks = ", ".join(f"{title(it.game)} {it.streak}" for it in dailies.games if it.streak) or t("none yet")
    body = t(
        "One attempt each, of up to an hour. The next are in {time}.\nStreaks: {streaks}.",
        time=span(dailies.next_in_ms),
        streaks=streaks,
    )
    choices["p"] = t("A past one, unranked")
    # With nothing selected, Enter pressed twice on the home screen does not spend an attempt.
    choice = await dialogs.menu(t("Dailies of {date}", date=day(dailies.date)), choices, body, preselect=False)
    if choice == "p":
        return await _past_daily(dialogs, client, game)
    return Daily(games[choice].game) if choice else None


async def _past_daily(dialogs: Dialogs, client: Client, game: str) -> Intent | None:
    """One of the latest is chosen from a list, and any other by its date."""
    heading = t("A past {game} daily", game=title(game))
    month = await client.calendar(game)
    days = [*(await client.calendar(game, month_after(month.month, -1))).days, *month.days]
    latest = {it.date: describe_past_daily(it) for it in [it for it in reversed(days) if it.closed][:_PAST_DAILIES]}
    date = await dialogs.menu(heading, latest | {"other": t("Another date")}) if latest else "other"
    if date == "other":
        date = await dialogs.question(heading, t("Its date, as YYYY-MM-DD:"))
    return Daily(game, read_date(date)) if date else None


async def challenge(dialogs: Dialogs, client: Client, game: str) -> Intent | None:
    body = t("Play a fresh deal, and friends have 48 hours to race your ghost.")
    own = dict(zip("123456789", client.state.challenges, strict=False))
    choices = {"n": t("A new challenge at {game}", game=title(game)), "j": t("Take one on by its code")}
    choices["p"] = t("Challenge a player by name, to race now")
    choices |= {
        key: t("Your open challenge {code}, at {game}", code=it.code, game=title(it.game)) for key, it in own.items()
    }
    choice = await dialogs.menu(t("Challenges"), choices, body)
    if choice == "j":
        code = await dialogs.question(t("Take on a challenge"), t("Its code:"))
        return JoinChallenge(bare_code(code)) if code else None
    if choice == "p":
        return await challenge_by_name(dialogs, game)
    if choice in own:
        return await _open_challenge(dialogs, client, own[choice].code)
    if not choice:
        return None
    changed = await edit_terms(dialogs, t("A challenge at {game}", game=title(game)), t("Start"), _USUAL)
    return None if changed is None else NewChallenge(game, **read_terms(changed))


async def challenge_by_name(dialogs: Dialogs, game: str) -> Intent | None:
    name = await dialogs.question(t("Challenge a player at {game}", game=title(game)), t("The player's name:"))
    return ChallengePlayer(game, name) if name else None


async def answer_challenge(dialogs: Dialogs, client: Client, offer: DuelOffer) -> Intent | None:
    """Raises Refusal."""
    about = await about_rival(client, offer.challenger.id, offer.game)
    body = "\n".join(filter(None, [describe_challenge_to_us(offer), about, t("The race is not rated.")]))
    if client.state.live_run:
        body += " " + t("It ends your practice game.")
    # No letter chooses, for it can open over a table at which the player is typing moves.
    choices = {"accept": t("Accept"), "decline": t("Decline")}
    answer = await dialogs.menu(t("A challenge"), choices, body, preselect=False)
    if answer == "decline":
        await client.lobby.decline(offer.offer)
    return AcceptChallenge(offer.challenger.id) if answer == "accept" else None


async def _open_challenge(dialogs: Dialogs, client: Client, code: str) -> Intent | None:
    state = await client.api.contest(code)
    if any(it.id == client.player.id and not it.outcome for it in state.players):
        return JoinChallenge(code)
    ways = f"kabal challenge --join {code}\n{client.server}/#/challenge/{code}"
    friends = t("Friends take it on with:")
    await dialogs.info(t("Challenge {code}", code=code), f"{describe_contest(state)}\n\n{friends}\n{ways}")
    return None


async def practice(dialogs: Dialogs, game: str) -> Intent | None:
    graded = {"e": t("An easy deal"), "m": t("A medium deal"), "h": t("A hard deal")}
    choice = await dialogs.menu(t("Practice"), {"w": t("A winnable deal"), **graded, "n": t("A numbered deal")})
    if choice == "n":
        number = await dialogs.question(t("Practice"), t("The deal's number:"))
        return Practice(game, read_number(number)) if number else None
    return Practice(game, grade=_LEVELS.get(choice)) if choice else None


async def settings(dialogs: Dialogs) -> None:
    user = dialogs.settings
    while True:
        now = {key: getattr(user.preferences, name) for key, (name, _) in _SWITCHES.items()}
        choices = {key: f"[{'x' if now[key] else ' '}] {label}" for key, (_, label) in _SWITCHES.items()}
        if not (key := await dialogs.menu(t("Settings"), choices, translator_credits())):
            return
        user.change(**{_SWITCHES[key][0]: not now[key]})


async def edit_terms(
    dialogs: Dialogs, heading: str, go: str, terms: dict[str, str], body: str = ""
) -> dict[str, str] | None:
    """Those that the player has set, once they choose to go ahead."""
    names, problem = {_TERM_KEYS[name]: name for name in terms}, ""
    changed: dict[str, str] = {}
    while True:
        now = terms | changed
        choices = {"o": go} | {key: f"{TERMS[name].label}: {in_words(now[name])}" for key, name in names.items()}
        if (key := await dialogs.menu(heading, choices, problem or body)) not in names:
            return changed if key else None
        name, problem = names[key], ""
        if values := TERMS[name].values:
            changed[name] = next_after(now[name], values)
        elif typed := await dialogs.question(TERMS[name].label, f"{TERMS[name].takes}:", now[name]):
            try:
                TERMS[name].read(typed)
                changed[name] = typed
            except Refusal as refusal:
                problem = refusal_text(refusal)
        # Only a secret, winnable deal has a grade, so choosing the one gives up the other.
        now = terms | changed
        if now.get("grade", "any") != "any" and read_room_deal(now["deal"]) != "winnable":
            changed |= {"deal": "winnable"} if name == "grade" else {"grade": "any"}


async def _new_room(dialogs: Dialogs, game: str) -> Intent | None:
    terms = {"seats": "2", "deal": "winnable", "grade": "any", **_USUAL, "grace": "60", "public": "no", "play": "yes"}
    changed = await edit_terms(dialogs, t("A room for {game}", game=title(game)), t("Open the room"), terms)
    if changed is None:
        return None
    fields = read_terms(terms | changed)
    settings = Settings(undo=fields["undo"], limit_ms=fields["limit_ms"], grace_ms=fields["grace_ms"])
    # A host who sits out takes a seat too.
    seats = max(fields["seats"], 2 if fields["play"] else 3)
    grade = None if fields["grade"] == "any" else fields["grade"]
    return NewRoom(game, seats, fields["deal"], settings, fields["public"], fields["play"], grade)
