"""Sends tournaments' changes to this node's entrants, organisers and followers. Each is read and encoded once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from kabal_protocol import encode
from kabal_protocol.tournaments import messages
from kabal_server.core.events import TournamentChanged
from kabal_server.core.merged_sends import MergedSends
from kabal_server.core.routing import Follower
from kabal_server.core.shared_reads import SharedReads
from kabal_server.core.tasks import Tasks, with_pauses
from kabal_server.core.transaction import Snapshot, Transactions

from . import due_repo, repo
from .listings import live_races
from .views import TournamentView


@dataclass(slots=True)
class _Channel:
    followers: set[Follower] = field(default_factory=set)
    also: set[str] = field(default_factory=set)
    """Players to tell once more, though they are no longer involved."""
    version: int = -1
    changes_at: int | None = None
    """When time alone will have made what was last sent untrue."""
    away: frozenset[str] = frozenset()
    cost: int = 0
    """The bytes that the last sending took."""
    stage: int = 0
    sending: bool = False
    stale: bool = False
    racing: bool = False

    def is_behind(self, version: int, now: int) -> bool:
        return self.version < version or (self.changes_at is not None and self.changes_at <= now)


class Audience:
    def __init__(
        self,
        sessions: Mapping[str, Follower],
        transactions: Transactions,
        tasks: Tasks,
        sends: MergedSends,
        away_seconds: float,
    ) -> None:
        """`away_seconds` is how long a knockout waits before it gives a walkover."""
        self._sessions, self._transactions, self._tasks, self._sends = sessions, transactions, tasks, sends
        self._views = SharedReads(lambda code, _: transactions.read_now(TournamentView.read, code, away_seconds), tasks)
        self._channels: dict[str, _Channel] = {}
        self._following: dict[Follower, str] = {}

    async def show(self, code: str, player_id: str) -> messages.Tournament:
        return (await self._views.get(code, player_id)).shown_to(player_id)

    def follow(self, follower: Follower, code: str | None) -> None:
        if old := self._following.pop(follower, None):
            self._channels[old].followers.discard(follower)
        if code:
            self._following[follower] = code
            self._channels.setdefault(code, _Channel()).followers.add(follower)

    def changed(self, event: TournamentChanged) -> None:
        channel = self._channels.setdefault(event.code, _Channel())
        channel.stage += event.urgent
        if event.also:
            channel.also.add(event.also)
        self._sends.offer(f"tournament {event.code}", channel.stage, partial(self._refresh_soon, event.code, channel))

    def is_waiting(self, now: int) -> bool:
        """Whether time alone may have brought news."""
        return bool(self._following) or any(it.is_behind(-1, now) for it in self._channels.values())

    async def tick(self) -> None:
        """Send the live races, and whatever no event has told of: a lost one, time passing, and who has gone away."""
        known = dict(self._channels)
        now, versions = await self._transactions.read_now(due_repo.versions, list(known))
        for code, (version, finished, lively) in versions.items():
            channel = known.get(code)
            if channel is None or channel.is_behind(version, now) or (channel.followers and not finished):
                self.changed(TournamentChanged(code))
            elif not (lively or channel.followers or channel.sending or channel.changes_at):
                del self._channels[code]
        for code, channel in known.items():
            if channel.followers and (channel.racing or not versions[code].finished):
                await self._send_live(code, channel)

    def _refresh_soon(self, code: str, channel: _Channel) -> int:
        channel.stale = True
        if not channel.sending:
            channel.sending = True
            self._tasks.spawn(self._refresh(code, channel))
        return channel.cost

    async def _refresh(self, code: str, channel: _Channel) -> None:
        try:
            while channel.stale:
                channel.stale = False
                await self._send(await self._views.get(code, ""), channel)
        finally:
            channel.sending = False

    async def _send(self, view: TournamentView, channel: _Channel) -> None:
        away = frozenset(player for player, it in view.members.items() if it.in_table and not it.connected)
        recipients = set(channel.followers) if away != channel.away else set()
        if channel.is_behind(view.tournament.version, view.now):
            players = channel.also.union(player for player, it in view.members.items() if it.involved)
            recipients = channel.followers.union(self._sessions[it] for it in players if it in self._sessions)
            channel.also = set()
        channel.version, channel.changes_at, channel.away = view.tournament.version, view.changes_at, away
        if not recipients:
            return
        shared = encode(view.brief)
        channel.cost = len(shared) * len(recipients)
        async for recipient in with_pauses(recipients, every=50):
            if view.shows_more_to(recipient.caller.player_id):
                recipient.send_frame(encode(view.shown_to(recipient.caller.player_id)))
            else:
                own = view.own_part(recipient.caller.player_id)
                recipient.send_frame(b'%b,"you":%b}' % (shared[:-1], encode(own)) if own else shared)

    async def _send_live(self, code: str, channel: _Channel) -> None:
        async def read(at: Snapshot) -> messages.TournamentLive:
            return await live_races(at, await repo.tournament_by_code(at.db, code))

        live = await self._transactions.read_now(read)
        if live.races or channel.racing:
            frame = encode(live)
            for follower in list(channel.followers):
                follower.send_frame(frame)
        channel.racing = bool(live.races)
