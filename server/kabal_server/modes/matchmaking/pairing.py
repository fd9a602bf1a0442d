"""Quick match: who in the queues races whom."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from kabal_engine import GAMES, Game
from kabal_protocol.parts import Settings
from kabal_server.cluster.hub import Ticket
from kabal_server.contests.starting import check_free
from kabal_server.core.transaction import Act
from kabal_server.modes.rooms import seating as rooms
from kabal_server.rankings.ratings import rating_of
from kabal_server.store import Db

NEAR: Final = 100
"""The gap in rating that is accepted at once. It grows by as much again every second."""
PATIENCE_MS: Final = 4000
"""After this, anyone will do."""


async def enter_queue(act: Act, player_id: str, game: Game) -> None:
    await check_free(act, player_id)
    await rooms.step_out(act, player_id)
    await act.db.run("UPDATE players SET queued = :game WHERE id = :id", id=player_id, game=game.id)


async def ticket_of(db: Db, player_id: str, now: int) -> Ticket | None:
    (player,) = await db.all("SELECT queued, bot FROM players WHERE id = :id", id=player_id)
    if not (game := player["queued"]):
        return None
    return Ticket(player_id, game, now, (await rating_of(db, player_id, game)).shown, bool(player["bot"]))


async def still_queued(db: Db, tickets: list[Ticket]) -> set[str]:
    players = [ticket.player for ticket in tickets]
    return set(await db.column("SELECT id FROM players WHERE id IN :players AND queued IS NOT NULL", players=players))


def pairs(tickets: list[Ticket], now: int) -> Iterator[tuple[Ticket, Ticket]]:
    """The closest ratings first. People are kept for each other until their patience runs out."""
    waiting = sorted(
        {it.player: it for it in tickets}.values(), key=lambda it: (it.game, it.bot, it.rating, it.since_at)
    )
    while neighbours := [pair for pair in pairwise(waiting) if _acceptable(*pair, now)]:
        paired: set[Ticket] = set()
        for one, other in sorted(neighbours, key=lambda pair: _distance(*pair)):
            if paired.isdisjoint((one, other)):
                paired.update((one, other))
                yield one, other
        waiting = [ticket for ticket in waiting if ticket not in paired]


def _distance(one: Ticket, other: Ticket) -> float:
    return abs(one.rating - other.rating) if one.bot == other.bot else math.inf


def _acceptable(one: Ticket, other: Ticket, now: int) -> bool:
    waited = now - min(one.since_at, other.since_at)
    return one.game == other.game and (waited >= PATIENCE_MS or _distance(one, other) <= NEAR * (1 + waited / 1000))


async def start_duel(act: Act, pair: tuple[Ticket, Ticket]) -> None:
    """Tickets can be stale, so the store has the last word on who is still waiting."""
    players, game = [ticket.player for ticket in pair], GAMES[pair[0].game]
    await act.db.lock(*players)
    waiting = await act.db.value(
        "SELECT count(*) FROM players WHERE id IN :players AND queued = :game", players=players, game=game.id
    )
    if waiting == 2:
        room = await rooms.open_room(act, "quick", game, 2, "winnable", Settings(), public=True)
        for player_id in players:
            await rooms.seat(act, room, player_id, ready=True)
        await rooms.settle(act, room)
