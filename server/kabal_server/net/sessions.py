"""This node's sessions, by player, and the way from a commit's events to the sessions that they concern."""

from collections.abc import Iterator, Mapping
from functools import partial

from kabal_engine import Refusal
from kabal_protocol import encode
from kabal_protocol.messages import Finished, Message, Room
from kabal_server.cluster.hub import Hub
from kabal_server.contests.reasons import without_others_reasons
from kabal_server.core.events import ContestClosed, Dismiss, LimitCut, RunEnded, RunStarted, Tell
from kabal_server.core.merged_sends import MergedSends
from kabal_server.core.tasks import with_pauses
from kabal_server.live.live_run import LiveRun
from kabal_server.live.run_loader import StoredRun

from .session import Session


class Sessions(Mapping[str, Session]):
    def __init__(self, hub: Hub, sends: MergedSends) -> None:
        self._sends = sends
        self.expect = hub.listen
        """Given a player who is signing in, so that no news of them from another node is missed."""
        self._by_player: dict[str, Session] = {}
        hub.subscribe(Tell, self._tell)
        hub.subscribe(RunStarted, self._run_started)
        hub.subscribe(RunEnded, self._run_ended)
        hub.subscribe(LimitCut, self._limit_cut)
        hub.subscribe(ContestClosed, self._contest_closed)
        hub.subscribe(Dismiss, self._dismiss)

    def __getitem__(self, player_id: str) -> Session:
        return self._by_player[player_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_player)

    def __len__(self) -> int:
        return len(self._by_player)

    def add(self, session: Session) -> bool:
        """False if the player has a later session here already."""
        other = self._by_player.get(session.caller.player_id)
        if other and other.caller.epoch > session.caller.epoch:
            return False
        self._by_player[session.caller.player_id] = session
        return True

    def remove(self, session: Session) -> None:
        if self._by_player.get(session.caller.player_id) is session:
            del self._by_player[session.caller.player_id]

    def address_of(self, *players: str) -> str:
        """Of the first of them who is connected here. It may be called from the store's thread."""
        return next((session.address for session in map(self._by_player.get, players) if session), "")

    def count_live_runs(self) -> int:
        return sum(session.runs.live is not None for session in self._by_player.values())

    async def judged_runs(self) -> list[LiveRun]:
        return [run async for it in with_pauses(self._by_player.values()) if it.runs.link and (run := it.runs.live)]

    async def ping_quiet_players(self, now: int) -> None:
        """Their answers show that a burst of moves was not queued behind a dead link."""
        async for session in with_pauses(self._by_player.values()):
            if (link := session.runs.link) and link.is_quiet(now) and session.runs.live:
                session.socket.ping()

    def tell_everyone(self, message: Message) -> None:
        self._tell(Tell(list(self._by_player), message))

    def cut_off(self) -> None:
        """The other nodes have taken this one for dead, and its players from it."""
        for session in list(self._by_player.values()):
            session.dismiss(Refusal.of("unavailable.cut_off"))

    def _tell(self, event: Tell) -> None:
        if isinstance(room := event.message, Room):
            # A race's countdown must not overtake the room that names it, nor may the news of an end be held.
            # A removed player is sent no later room, so theirs must not be merged away.
            stage = (room.contest, room.racing, not room.players, room.revision, [it.id for it in room.removed])
            self._sends.offer(f"room {room.code}", stage, partial(self._send, event))
        else:
            self._send(event)

    def _send(self, event: Tell) -> int:
        if not (sessions := self._present(event.players)):
            return 0
        shared = without_others_reasons(event.message, "")
        frame = encode(shared)
        for session in sessions:
            session.runs.news += isinstance(shared, Finished)
            own = shared if shared is event.message else without_others_reasons(event.message, session.caller.player_id)
            session.send_frame(frame if own is shared else encode(own))
        return len(frame) * len(sessions)

    def _run_started(self, event: RunStarted) -> None:
        for session in self._present([event.player]):
            current = event.lineup and event.lineup.own.epoch == session.caller.epoch
            session.runs.started(event.run, stored=StoredRun.at_start(event.lineup) if current else None)

    def _run_ended(self, event: RunEnded) -> None:
        for session in self._present([event.player]):
            session.runs.ended(event.run)

    def _limit_cut(self, event: LimitCut) -> None:
        for session in self._present(event.players):
            session.runs.cut_limit(event.contest, event.limit_ms)

    def _contest_closed(self, event: ContestClosed) -> None:
        for session in self._present(event.players):
            session.runs.closed(event.contest, event.result)

    def _dismiss(self, event: Dismiss) -> None:
        for session in self._present([event.player]):
            if session.caller.epoch < event.epoch:
                session.dismiss(event.refusal())

    def _present(self, players: list[str]) -> list[Session]:
        return [self._by_player[player] for player in players if player in self._by_player]
