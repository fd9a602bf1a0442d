"""What the table shows before there are cards: the queue, the room, the countdown."""

from typing import Any, Final

from rich.text import Text

from kabal_client import Client

from ...text.contests import labelled, title
from ...text.formatting import clock
from .base import KabalScreen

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


def lobby_text(screen: KabalScreen[Any], client: Client, waiting: str) -> Text:
    look, room = screen.look, client.room
    lines: list[str | Text]
    if countdown := client.countdown:
        seconds = str(max(1, -((client.connection.now() - countdown.starts_at) // 1000)))
        big = [" ".join(_DIGITS[digit][row] for digit in seconds).replace(".", "\u00a0") for row in range(3)]
        names = " v ".join(map(labelled, countdown.players[:MOST_NAMES]))
        lines = [
            title(countdown.game),
            names,
            "",
            *(Text(row, look.accent) for row in ([seconds] if look.ascii else big)),
        ]
    elif room and room.kind == "private":
        settings = room.settings
        deal = f"deal {room.deal}" if room.deal else "winnable deal" if room.winnable else "any deal"
        lines = [
            Text(f"Room {room.code}", look.accent),
            f"{title(room.game)}, {deal}, undo {settings.undo}, {clock(settings.limit_ms)}",
            "",
            f"kabal race --join {room.code}",
            f"{client.server}/#/room/{room.code}",
            "",
            f"{len(room.players)} of {room.seats} seats",
            *(
                f"{labelled(it)}: {'away' if it.away else 'ready' if it.ready else 'not ready'}"
                for it in room.players[:MOST_NAMES]
            ),
        ]
    elif client.queued:
        lines = [
            Text(title(client.queued), look.accent),
            "Waiting for a rival…",
            "",
            "Nobody about? Leave, and race a bot.",
        ]
    else:
        lines = ["Waiting for your rival…" if room else "Dealing…"]
    lines += ["", waiting]
    return Text("\n").join(screen.text(line) if isinstance(line, str) else line for line in lines)
