"""Holds the tickets of this node's queueing players, and starts their duels."""

from kabal_engine import GAMES
from kabal_server.cluster.hub import Hub, Ticket
from kabal_server.contests.kind import Kinds
from kabal_server.core.clock import PlayClock
from kabal_server.core.events import RunStarted, Tell
from kabal_server.core.scheduler import together
from kabal_server.core.transaction import Snapshot, Transaction, Transactions
from kabal_server.deals.dealer import NoDeal
from kabal_server.modes.rooms.seating import Rooms
from kabal_server.rankings.rating import Rating
from kabal_server.rankings.ratings import rating_of

from . import repo
from .pairing import pairs


class Matchmaker:
    def __init__(self, hub: Hub, transactions: Transactions, play_clock: PlayClock, rooms: Rooms, kinds: Kinds) -> None:
        self._hub, self._transactions, self._play_clock = hub, transactions, play_clock
        self._rooms, self._kinds = rooms, kinds
        self.tickets: dict[str, Ticket] = {}
        """By player. They can be stale, so the store has the last word on who is still waiting."""
        self._told_to_wait: set[Ticket] = set()
        hub.subscribe(RunStarted, self._on_run_started)

    async def post_ticket(self, player_id: str) -> None:
        if ticket := await self._transactions.read_now(_ticket_of, player_id):
            self.tickets[player_id] = ticket

    async def pair(self) -> None:
        await self._drop_stale_tickets()
        tickets = await self._hub.exchange_tickets(list(self.tickets.values()))
        self._told_to_wait &= set(tickets)
        matched = pairs(tickets, self._play_clock.now())
        await together(self._start(pair) for pair in matched if pair[0].player in self.tickets)

    def _on_run_started(self, started: RunStarted) -> None:
        if not self._kinds.named(started.kind).gives_way:
            self.tickets.pop(started.player, None)

    async def _drop_stale_tickets(self) -> None:
        if own := dict(self.tickets):
            queueing = await self._transactions.read(repo.queueing_among, list(own))
            for player, ticket in own.items():
                if player not in queueing and self.tickets.get(player) is ticket:
                    del self.tickets[player]

    async def _start(self, pair: tuple[Ticket, Ticket]) -> None:
        try:
            await self._transactions.write(self._start_duel, [ticket.player for ticket in pair], pair[0].game)
        except NoDeal as none:
            self._hub.publish([Tell([it.player for it in pair if it not in self._told_to_wait], none.notice)])
            self._told_to_wait.update(pair)

    async def _start_duel(self, tx: Transaction, players: list[str], game: str) -> None:
        await tx.db.lock(*players)
        if [it.game for it in (await repo.queueing_among(tx.db, players)).values()] == [game, game]:
            await self._rooms.start_duel(tx, "quick", GAMES[game], players)


async def _ticket_of(at: Snapshot, player_id: str) -> Ticket | None:
    if not (player := (await repo.queueing_among(at.db, [player_id])).get(player_id)):
        return None
    rating = await rating_of(at.db, player_id, player.game) or Rating()
    return Ticket(player_id, player.game, at.now, rating.shown, bool(player.bot))
