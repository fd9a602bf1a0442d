"""What the table shows before there are cards: the queue, the room, the countdown."""

from typing import Final, TypeAlias

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size

from kabal_client import PlayerState
from kabal_protocol.messages import ContestState, Countdown, Room

from ...text.contests import against, labelled, leaders_first, short_outcome, standings_rows, title
from ...text.formatting import columns
from ...text.language import t
from ...text.lobby import describe_wait_for_answer
from ...text.rooms import describe_door, describe_terms, roll_call
from ...text.server_words import sentence_text
from ..appearance import Appearance

# Three rows for each digit, two pixels high a row.
_DIGITS: Final = (
    "█▀█ ▄█. ▀▀█ ▀▀█ █.█ █▀▀ █▀▀ ▀▀█ █▀█ █▀█",
    "█.█ .█. █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█ ..█ █▀█ ▀▀█",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀ ..▀ ▀▀▀ ▀▀▀ ..▀ ▀▀▀ ▀▀▀",
)
MOST_NAMES: Final = 8


Lines: TypeAlias = list[str | Text]


def lobby_text(appearance: Appearance, state: PlayerState, server: str, now: int, size: Size, news: list[str]) -> Text:
    """`now` is the server's time. `news` is what the screen has found out about the countdown or the queue."""
    lines: Lines
    match state.phase:
        case "countdown" if state.countdown:
            lines = [*_countdown(appearance, state.countdown, now), "", *news]
        case _ if state.lobby.sent:
            lines = [describe_wait_for_answer(state.lobby.sent)]
        case "queued" if state.queued:
            game = appearance.text(title(state.queued), appearance.accent)
            lines = [game, t("Waiting for a rival…"), "", *news]
        case _ if state.room:
            lines = (
                _room(appearance, state.room, state.watched, server, size)
                if state.room.kind == "private"
                else [t("Waiting for your rival…")]
            )
        case _:
            lines = [t("Dealing…")]
    lines += ["", sentence_text(state.waiting_message)]
    return Text("\n").join(appearance.text(line) if isinstance(line, str) else line for line in lines)


def _countdown(appearance: Appearance, countdown: Countdown, now: int) -> Lines:
    seconds = str(max(1, -((now - countdown.starts_at) // 1000)))
    big = [" ".join(row.split()[int(digit)] for digit in seconds).replace(".", "\u00a0") for row in _DIGITS]
    names = against([labelled(it) for it in countdown.players], MOST_NAMES)
    digits = [Text(row, appearance.accent) for row in ([seconds] if appearance.ascii else big)]
    return [title(countdown.game), names, "", *digits]


def _room(appearance: Appearance, room: Room, race: ContestState | None, server: str, size: Size) -> Lines:
    heading: Lines = [appearance.text(t("Room {code}", code=room.code), appearance.accent), describe_terms(room), ""]
    if race and race.contest and race.contest == room.contest:
        heading += _others_race(appearance, race, max(2, size.height - 13))
    else:
        heading += [f"kabal race --join {room.code}", f"{server}/#/room/{room.code}"]
    heading += ["", describe_door(room), *[t("A race is under way. You can join the next one.")] * room.racing]
    # A line is taken as three quarters full, because names wrap whole.
    width, spare = max(1, size.width * 3 // 4), size.height - len(heading) - 3
    most = len(room.players)
    while most > 1 and sum(cell_len(line) // width + 1 for line in roll_call(room, most)) > spare:
        most -= 1
    return [*heading, *roll_call(room, most)]


def _others_race(appearance: Appearance, race: ContestState, most: int) -> Lines:
    rows = [
        [*appearance.progress_cells(it, 13), short_outcome(it.outcome)]
        for it in leaders_first(race.players, race.standings)[:most]
    ]
    lines = columns(standings_rows(race.standings[:most]) if race.closed else rows).splitlines()
    # The lobby centres each line by itself, and would drop plain spaces at its end.
    width, others = max(map(cell_len, lines), default=0), len(race.players) - most
    return [
        *(line + "\u00a0" * (width - cell_len(line)) for line in lines),
        *[t("and {others} more", others=others)] * (others > 0),
    ]
