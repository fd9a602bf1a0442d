"""The menus behind the home screen's entries. Most of them answer with something to play."""

from typing import Final, cast

from kabal_client import Client
from kabal_engine import Refusal, Undo
from kabal_engine.deal import read_number
from kabal_protocol.codes import bare_code
from kabal_protocol.parts import Level, Settings

from ...play.intent import BotRace, Daily, Intent, JoinChallenge, JoinRoom, NewChallenge, NewRoom, Practice
from ...text.contests import title
from ...text.formatting import span
from ...text.listings import daily_standing
from ...text.parsing import read_date, read_room_deal, read_whole_number
from ..dialogs import Dialogs
from ..settings import UserSettings

_LEVELS: Final[dict[str, Level]] = {"e": "easy", "m": "medium", "h": "hard"}
_UNDO: Final[list[Undo]] = ["free", "no-peek", "off"]
_SWITCHES: Final = {
    "a": ("autoplay", "Safe autoplay"),
    "f": ("four_colour", "Four-colour pack"),
    "l": ("light", "Light theme"),
    "s": ("ascii", "ASCII only"),
}


async def bot_race(dialogs: Dialogs, game: str) -> Intent | None:
    choice = await dialogs.menu("Race a bot", {key: level.title() for key, level in _LEVELS.items()})
    return BotRace(game, _LEVELS[choice]) if choice else None


async def room(dialogs: Dialogs, game: str) -> Intent | None:
    choice = await dialogs.menu("Rooms", {"o": f"Open a room for {title(game)}", "j": "Join one by its code"})
    if choice == "j":
        code = await dialogs.question("Join a room", "Its code:")
        return JoinRoom(bare_code(code)) if code else None
    return await _new_room(dialogs, game) if choice else None


async def daily(dialogs: Dialogs, client: Client, game: str) -> Intent | None:
    dailies = await client.api.dailies(client.player.id)
    games = {str(number): it for number, it in enumerate(dailies.games, 1)}
    choices = {key: f"{title(it.game)}: {daily_standing(it)}" for key, it in games.items()}
    streaks = ", ".join(f"{title(it.game)} {it.streak}" for it in dailies.games if it.streak) or "none yet"
    body = f"One attempt each, of up to an hour. The next are in {span(dailies.next_in_ms)}.\nStreaks: {streaks}."
    choices["p"] = "A past one, unranked"
    # With nothing selected, Enter pressed twice on the home screen does not spend an attempt.
    choice = await dialogs.menu(f"Dailies of {dailies.date}", choices, body, preselect=False)
    if choice == "p":
        date = await dialogs.question(f"A past {title(game)} daily", "Its date, as YYYY-MM-DD:")
        return Daily(game, read_date(date)) if date else None
    return Daily(games[choice].game) if choice else None


async def challenge(dialogs: Dialogs, game: str) -> Intent | None:
    body = "Play a fresh deal, and friends have 48 hours to race your ghost."
    choices = {"n": f"A new challenge at {title(game)}", "j": "Take one on by its code"}
    choice = await dialogs.menu("Challenges", choices, body)
    if choice == "j":
        code = await dialogs.question("Take on a challenge", "Its code:")
        return JoinChallenge(bare_code(code)) if code else None
    return NewChallenge(game) if choice else None


async def practice(dialogs: Dialogs, game: str) -> Intent | None:
    choice = await dialogs.menu("Practice", {"w": "A winnable deal", "n": "A numbered deal"})
    if choice == "n":
        number = await dialogs.question("Practice", "The deal's number:")
        return Practice(game, read_number(number)) if number else None
    return Practice(game) if choice else None


async def settings(dialogs: Dialogs, user: UserSettings) -> None:
    while True:
        now = {key: getattr(user.preferences, name) for key, (name, _) in _SWITCHES.items()}
        choices = {key: f"[{'x' if now[key] else ' '}] {label}" for key, (_, label) in _SWITCHES.items()}
        if not (key := await dialogs.menu("Settings", choices)):
            return
        user.change(**{_SWITCHES[key][0]: not now[key]})


async def _new_room(dialogs: Dialogs, game: str) -> Intent | None:
    terms = {"s": "2", "d": "winnable", "u": "free", "t": "15", "g": "60", "p": "no"}
    names = {"s": "Seats", "d": "Deal", "u": "Undo", "t": "Minutes", "g": "Seconds after the first win", "p": "Public"}
    asks = {"s": "2 to 64", "d": "winnable, any, or a number", "t": "1 to 120", "g": "0 to 7200"}
    problem = ""
    while True:
        choices = {"o": "Open the room"} | {key: f"{names[key]}: {value}" for key, value in terms.items()}
        key = await dialogs.menu(f"A room for {title(game)}", choices, problem)
        if key is None:
            return None
        if key == "u":
            terms[key] = _UNDO[(_UNDO.index(cast(Undo, terms[key])) + 1) % len(_UNDO)]
        elif key == "p":
            terms[key] = "no" if terms[key] == "yes" else "yes"
        elif key != "o":
            typed = await dialogs.question(names[key], f"{asks[key]}:", terms[key])
            terms[key] = typed or terms[key]
        try:
            settings = Settings(
                undo=cast(Undo, terms["u"]),
                limit_ms=60_000 * read_whole_number(terms["t"], 1, 120),
                grace_ms=1000 * read_whole_number(terms["g"], 0, 7200),
            )
            intent, problem = (
                NewRoom(
                    game,
                    read_whole_number(terms["s"], 2, 64),
                    read_room_deal(terms["d"]),
                    settings,
                    terms["p"] == "yes",
                ),
                "",
            )
            if key == "o":
                return intent
        except Refusal as refusal:
            problem = refusal.message
