"""Quick match: who in the queues races whom."""

from collections.abc import Iterator
from itertools import groupby

from kabal_engine import GAMES, Game
from kabal_protocol.parts import Settings

from . import rooms
from .act import Act
from .contests.starting import check_free
from .hub import Ticket
from .store import Db


async def enter_queue(act: Act, player_id: str, game: Game) -> None:
    await check_free(act, player_id)
    await rooms.step_out(act, player_id)
    await act.db.run("UPDATE players SET queued = :game WHERE id = :id", id=player_id, game=game.id)


async def ticket_of(db: Db, player_id: str, now: int) -> Ticket | None:
    game = await db.value("SELECT queued FROM players WHERE id = :id", id=player_id)
    return Ticket(player_id, game, now) if game else None


async def still_queued(db: Db, tickets: list[Ticket]) -> set[str]:
    players = [ticket.player for ticket in tickets]
    return set(await db.column("SELECT id FROM players WHERE id IN :players AND queued IS NOT NULL", players=players))


def pairs(tickets: list[Ticket]) -> Iterator[tuple[Ticket, Ticket]]:
    """Those who have waited longest go first."""
    one_each = {ticket.player: ticket for ticket in tickets}.values()
    in_order = sorted(one_each, key=lambda ticket: (ticket.game, ticket.since_at, ticket.player))
    for _, queue in groupby(in_order, lambda ticket: ticket.game):
        waiting = list(queue)
        yield from zip(waiting[::2], waiting[1::2], strict=False)


async def start_duel(act: Act, pair: tuple[Ticket, Ticket]) -> None:
    """Tickets can be stale, so the store has the last word on who is still waiting."""
    players, game = [ticket.player for ticket in pair], GAMES[pair[0].game]
    await act.db.lock(*players)
    waiting = await act.db.value(
        "SELECT count(*) FROM players WHERE id IN :players AND queued = :game", players=players, game=game.id
    )
    if waiting == 2:
        room = await rooms.open_room(act, "quick", game, 2, "winnable", Settings())
        for player_id in players:
            await rooms.seat(act, room, player_id, ready=True)
        await rooms.settle(act, room)
