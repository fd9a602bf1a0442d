"""Holds the tickets of this node's queueing players, and starts their duels."""

from collections.abc import Set
from functools import partial

from kabal_engine import GAMES
from kabal_server.accounts.restrictions_repo import blocked_pairs
from kabal_server.cluster.hub import Hub, Ticket
from kabal_server.contests.kind import Kinds
from kabal_server.core.clock import PlayClock
from kabal_server.core.database import Db, StoreUnavailable
from kabal_server.core.events import RunStarted
from kabal_server.core.scheduler import together
from kabal_server.core.transaction import Snapshot, Transaction, Transactions
from kabal_server.deals.dealer import NoDeal, Shortage
from kabal_server.deals.waiting import DealLine
from kabal_server.modes.rooms.seating import Rooms
from kabal_server.rankings.rating import Rating

from . import repo
from .pairing import pairs

Pair = tuple[Ticket, Ticket]


class Matchmaker:
    def __init__(
        self, hub: Hub, transactions: Transactions, play_clock: PlayClock, rooms: Rooms, kinds: Kinds, line: DealLine
    ) -> None:
        self._hub, self._transactions, self._play_clock = hub, transactions, play_clock
        self._rooms, self._kinds, self._line = rooms, kinds, line
        self.tickets: dict[str, Ticket] = {}
        """By player. They can be stale, so the store has the last word on who is still waiting."""
        self._in_line: dict[str, Pair] = {}
        """By player: those who have a rival, and wait only for a deal."""
        self._unposted: set[str] = set()
        """Those who were told that they are in the queue, and whose tickets an outage then kept from being made."""
        self._exchanged = False
        hub.subscribe(RunStarted, self._on_run_started)

    def has_tickets(self) -> bool:
        """Or has left some with the hub, which must be taken back."""
        return bool(self.tickets or self._unposted or self._exchanged)

    async def post_ticket(self, player_id: str) -> None:
        self._unposted.discard(player_id)
        try:
            ticket = await self._transactions.read_now(_ticket_of, player_id)
        except StoreUnavailable:
            self._unposted.add(player_id)
            return
        if ticket:
            self._drop(player_id)
            self.tickets[player_id] = ticket

    async def pair(self) -> None:
        await together(self.post_ticket(player_id) for player_id in list(self._unposted))
        tickets = await self._hub.exchange_tickets(
            [it for it in self.tickets.values() if it.player not in self._in_line]
        )
        self._exchanged = bool(tickets)
        if len(tickets) < 2:
            return
        queueing, blocked = await self._transactions.read(_queueing_and_blocked, [it.player for it in tickets])
        waiting = [it for it in tickets if it.player in queueing and it.player not in self._in_line]
        matched = pairs(waiting, self._play_clock.now(), blocked)
        await together(self._start_or_wait(pair) for pair in matched if pair[0].player in self.tickets)

    async def drop_stale(self) -> None:
        """One whose rival has gone while they waited for a deal is paired again, and keeps their turn."""
        if tickets := {it.player: it for pair in self._in_line.values() for it in pair} | self.tickets:
            queueing = await self._transactions.read(repo.queueing_among, list(tickets))
            for player, ticket in tickets.items():
                if player not in queueing and self.tickets.get(player, ticket) is ticket:
                    self._drop(player)

    def _on_run_started(self, started: RunStarted) -> None:
        if not self._kinds.named(started.kind).gives_way:
            self._drop(started.player)

    def _drop(self, player_id: str) -> None:
        self.tickets.pop(player_id, None)
        if pair := self._in_line.get(player_id):
            self._unpair(pair)

    def _unpair(self, pair: Pair) -> None:
        self._line.leave(pair)
        for ticket in pair:
            if self._in_line.get(ticket.player) is pair:
                del self._in_line[ticket.player]

    async def _start_or_wait(self, pair: Pair) -> None:
        shortage = Shortage(pair[0].game, "quick")
        if not self._line.would_wait(shortage.game, shortage.purpose):
            try:
                await self._start(pair)
                return
            except NoDeal as none:
                shortage = none.shortage
        players = [ticket.player for ticket in pair]
        self._in_line |= dict.fromkeys(players, pair)
        self._line.join(pair, players, shortage, partial(self._start, pair), since_at=min(it.since_at for it in pair))

    async def _start(self, pair: Pair) -> bool:
        await self._transactions.write(self._start_duel, [ticket.player for ticket in pair], pair[0].game)
        self._unpair(pair)
        return True

    async def _start_duel(self, tx: Transaction, players: list[str], game: str) -> None:
        await tx.db.lock(*players)
        queued = list((await repo.queueing_among(tx.db, players)).values())
        if queued == [game, game] and not await blocked_pairs(tx.db, players):
            await self._rooms.start_duel(tx, "quick", GAMES[game], players)


async def _ticket_of(at: Snapshot, player_id: str) -> Ticket | None:
    if not (player := await repo.queueing_of(at.db, player_id)):
        return None
    rating = Rating() if player.mu is None else Rating(player.mu, player.sigma or 0)
    return Ticket(player_id, player.game, at.now, rating.shown, bool(player.bot))


async def _queueing_and_blocked(db: Db, players: list[str]) -> tuple[dict[str, str], Set[frozenset[str]]]:
    return await repo.queueing_among(db, players), await blocked_pairs(db, players)
