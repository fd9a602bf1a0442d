"""What the table shows before there are cards: the queue, the room, the countdown."""

from typing import Final, TypeAlias

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size

from kabal_client import PlayerState
from kabal_protocol.messages import Countdown, Room

from ...text.contests import labelled, title
from ...text.formatting import clock, listed
from ..appearance import Appearance

# Three rows for each digit, two pixels high a row.
_DIGITS: Final = dict(
    zip(
        "0123456789",
        zip(
            "█▀█ ▄█. ▀▀█ ▀▀█ █.█ █▀▀ █▀▀ ▀▀█ █▀█ █▀█".split(),  # noqa: SIM905
            "█.█ .█. █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█ ..█ █▀█ ▀▀█".split(),  # noqa: SIM905
            "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀ ..▀ ▀▀▀ ▀▀▀ ..▀ ▀▀▀ ▀▀▀".split(),  # noqa: SIM905
            strict=True,
        ),
        strict=True,
    )
)
MOST_NAMES: Final = 8


Lines: TypeAlias = list[str | Text]


def lobby_text(appearance: Appearance, state: PlayerState, server: str, now: int, size: Size) -> Text:
    """`now` is the server's time."""
    lines: Lines
    match state.phase:
        case "countdown" if state.countdown:
            lines = _countdown(appearance, state.countdown, now)
        case "queued" if state.queued:
            game = appearance.text(title(state.queued), appearance.accent)
            lines = [game, "Waiting for a rival…", "", "Nobody about? Leave, and race a bot."]
        case _ if state.room:
            lines = (
                _room(appearance, state.room, server, size)
                if state.room.kind == "private"
                else ["Waiting for your rival…"]
            )
        case _:
            lines = ["Dealing…"]
    lines += ["", state.waiting_message]
    return Text("\n").join(appearance.text(line) if isinstance(line, str) else line for line in lines)


def _countdown(appearance: Appearance, countdown: Countdown, now: int) -> Lines:
    seconds = str(max(1, -((now - countdown.starts_at) // 1000)))
    big = [" ".join(_DIGITS[digit][row] for digit in seconds).replace(".", "\u00a0") for row in range(3)]
    names = listed([labelled(it) for it in countdown.players], MOST_NAMES, " v ")
    digits = [Text(row, appearance.accent) for row in ([seconds] if appearance.ascii else big)]
    return [title(countdown.game), names, "", *digits]


def roll_call(room: Room, most: int | None = None) -> list[str]:
    """Those who are waited for come first. `most` is how many to name in each group."""
    groups: dict[str, list[str]] = {"Not ready": [], "Racing": [], "Away": [], "Ready": []}
    for seat in room.players:
        group = "Away" if seat.away else "Ready" if seat.ready else "Racing" if seat.racing else "Not ready"
        groups[group].append(labelled(seat))
    return [f"{group}: {listed(names, most)}" for group, names in groups.items() if names]


def _room(appearance: Appearance, room: Room, server: str, size: Size) -> Lines:
    deal = f"deal {room.deal}" if room.deal else "winnable deal" if room.winnable else "any deal"
    heading: Lines = [
        appearance.text(f"Room {room.code}", appearance.accent),
        f"{title(room.game)}, {deal}, undo {room.settings.undo}, {clock(room.settings.limit_ms)}",
        "",
        f"kabal race --join {room.code}",
        f"{server}/#/room/{room.code}",
        "",
        f"{len(room.players)} of {room.seats} seats",
        *["A race is under way. You can join the next one."] * room.racing,
    ]
    # A line is taken as three quarters full, because names wrap whole.
    width, spare = max(1, size.width * 3 // 4), size.height - len(heading) - 2
    most = len(room.players)
    while most > 1 and sum(cell_len(line) // width + 1 for line in roll_call(room, most)) > spare:
        most -= 1
    return [*heading, *roll_call(room, most)]
