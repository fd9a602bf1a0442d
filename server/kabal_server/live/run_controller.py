"""One session's run: showing it, taking its moves, and passing on how it ends."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from kabal_engine import Refusal
from kabal_engine.card import PACK
from kabal_protocol import encode
from kabal_protocol.codec import encode_moved
from kabal_protocol.messages import Countdown, Error, Message, Result, RunState
from kabal_protocol.requests import MakeMove, Request, Sync
from kabal_server.contests.reasons import without_others_reasons
from kabal_server.core.clock import Clock, PlayClock
from kabal_server.core.database import Db, JournalRow
from kabal_server.core.health import Health
from kabal_server.core.routing import Caller, Follower
from kabal_server.core.tasks import RETRY_MS

from .journal import Journal
from .link_watch import LinkWatch, RunNotes
from .live_run import LiveRun
from .progress import ProgressFeed
from .run_loader import LoadedRun, RunLoader, StoredRun
from .spectators import Spectators


class Peer(Follower, Protocol):
    """What a run needs of its player's session."""

    caller: Caller
    address: str
    open: bool

    def send(self, message: Message, answering: Request | None = None) -> None: ...

    def enqueue(self, job: Callable[[], Awaitable[object]], *, paced: bool = False) -> None:
        """Do it in its turn among the session's requests."""


@dataclass(frozen=True, slots=True)
class RunServices:
    """What the controllers on one node share."""

    journal: Journal
    loader: RunLoader
    progress: ProgressFeed
    spectators: Spectators
    notes: RunNotes
    clock: Clock
    play_clock: PlayClock
    health: Health
    max_moves: int
    end_won_run: Callable[[str], Awaitable[object]]
    """Also for a run that has been stopped, which ends as it was to. It returns after the verdict."""
    check_control: Callable[[str, int], Awaitable[None]]


class RunController:
    __slots__ = ("_peer", "_run", "_services", "awaited", "link", "news", "unanswered")

    def __init__(self, peer: Peer, services: RunServices) -> None:
        self._peer, self._services = peer, services
        self._run: LiveRun | None = None
        self.link: LinkWatch | None = None
        self.unanswered = self.news = 0
        """`news` counts what may have outdated a run that has been read, but not yet shown."""
        self.awaited: set[str] = set()
        """The contests whose runs this session has been shown, and whose results it has not."""

    def holds(self, run_id: str) -> bool:
        return self._run is not None and self._run.id == run_id

    @property
    def live(self) -> LiveRun | None:
        return self._run if self._run and not self._run.over else None

    def clear(self) -> None:
        self._run = None
        self._services.spectators.leave(self._peer)
        self._services.progress.follow(self._peer, None, own=True)

    def move(self, request: MakeMove, arrived_at: int, run: LiveRun | None = None) -> None:
        """The hot path: check the move and hand it to the journal with its answer."""
        services, seq = self._services, request.seq
        run = run or self._run
        assert run is not None
        row: JournalRow | None = None
        try:
            if run.offer(seq, request.move, arrived_at, services.max_moves):
                row = JournalRow(run.id, run.epoch, seq, request.move, run.last_ms, run.position.table.home)
                if self.link:
                    self.link.moved(run.moves[-1], seq, arrived_at)
            answer = encode_moved(request.id, run.id, seq, run.shown.get(seq, b""))
        except Refusal as refusal:
            answer = encode(Error.of(refusal, id=request.id, run=run.id, seq=seq))
        self.unanswered += 1
        services.journal.append(self, run, row, answer)

    async def move_in_turn(self, request: MakeMove, arrived_at: int) -> None:
        """A move that came behind other requests, or is for a run that is not in memory."""
        if self.holds(request.run):
            return self.move(request, arrived_at)
        if not self._peer.open:
            return None
        while not (run := (await self._load(request.run)).live).over:
            await self.show(request.run)
            if self.holds(request.run):
                return self.move(request, arrived_at)
        return self.move(request, arrived_at, run)

    async def own_run(self, run_id: str) -> LiveRun:
        return self._run if self._run and self._run.id == run_id else (await self._load(run_id)).live

    def saved(self, run: LiveRun, row: JournalRow | None, answer: bytes) -> None:
        self.unanswered -= 1
        self._peer.send_frame(answer)
        if row:
            if run.kind.shares_progress:
                self._services.progress.note(run, row.home, row.seq)
            if row.home == len(PACK):
                self._peer.enqueue(partial(self._services.end_won_run, run.id))

    def fenced(self, run: LiveRun) -> None:
        self.unanswered -= 1
        if self._run is run:
            self._run = None
            self._peer.enqueue(partial(self.show, run.id))

    async def answered(self) -> None:
        if self.unanswered:
            await self._services.journal.flushed()

    async def show(
        self, run_id: str, answering: Request | None = None, *, new: bool = False, stored: StoredRun | None = None
    ) -> None:
        """Send the run as the store has it, or its countdown if it has yet to start."""
        peer, services = self._peer, self._services
        news = None
        while news != self.news:
            # News of a run that is not yet held here would be lost, so read again until none has come.
            news = self.news
            run, state, finished = services.loader.replay(stored) if stored else await self._load(run_id)
        if finished:
            # Resigning during the countdown must not be a way to see the cards before the rivals do.
            if services.play_clock.now() < run.starts_at:
                peer.send(finished, answering)
            else:
                peer.send(state, answering)
                peer.send(finished)
                racing = self.live and self.live.kind.simultaneous
                if run.kind.simultaneous and not racing and not all(it.outcome for it in state.players):
                    self.awaited.add(run.contest_id)
                    services.progress.follow(peer, run.contest_id, own=True)
            return await self._send_result(run.contest_id)
        if run.epoch != peer.caller.epoch and not run.stopped:
            await services.check_control(peer.caller.player_id, peer.caller.epoch)
            raise Refusal.of("unavailable.cut_off")
        self._run = run
        self._watch_link(run)
        self.awaited.add(run.contest_id)
        if not run.kind.gives_way or (answering and not isinstance(answering, Sync)):
            services.spectators.leave(peer)
        if run.kind.simultaneous:
            services.progress.follow(peer, run.contest_id, own=True)
        wait = run.starts_at - services.play_clock.now()
        if run.kind.simultaneous and (wait > 0 or new):
            countdown = Countdown(
                contest=state.contest,
                game=state.game,
                starts_at=services.clock.wall_ms() + wait,
                commitment=state.commitment,
                players=state.players,
                tournament=state.tournament,
            )
            peer.send(countdown, answering)
            answering = None
        self._deal(run, state, answering)
        if run.position.table.won or run.stopped:
            await services.end_won_run(run.id)
        return None

    async def read_short(self, db: Db, player_id: str, run_id: str) -> StoredRun | None:
        return await self._services.loader.read_short(db, player_id, run_id)

    def started(self, run_id: str, *, new: bool = True, stored: StoredRun | None = None) -> None:
        """`stored` is from a transaction that has just committed."""
        news = self.news

        async def show_once() -> None:
            try:
                if not self.holds(run_id):
                    await self.show(run_id, new=new, stored=stored if news == self.news else None)
            except Refusal as refusal:
                if refusal.code != "unknown_run":  # Practice that was left without a move may be gone already.
                    raise

        self._peer.enqueue(show_once, paced=not (new or stored))  # Coming back can be repeated, and may replay much.

    def ended(self, run_id: str) -> None:
        self.news += 1
        if self._run and self._run.id == run_id:
            self._run.over = True

    def cut_limit(self, contest_id: str, limit_ms: int) -> None:
        self.news += 1
        if self._run and self._run.contest_id == contest_id:
            self._run.limit_at = min(self._run.limit_at, self._run.starts_at + limit_ms)

    def missed_end(self, run: LiveRun) -> None:
        if not run.over:
            run.over = True
            self._peer.enqueue(partial(self.show, run.id))

    def closed(self, contest_id: str, result: Result | None = None, *, only_if_awaited: bool = False) -> None:
        async def send() -> None:
            if contest_id in self.awaited or not only_if_awaited:
                await self._send_result(contest_id, result)
                self.awaited.discard(contest_id)

        self._peer.enqueue(send)

    def _watch_link(self, run: LiveRun) -> None:
        services = self._services
        if not run.kind.public:
            self.link = None
        elif not self.link or self.link.run_id != run.id:
            self.link = LinkWatch(services.notes, run.id, run.starts_at, services.play_clock.now())
            if not run.kind.simultaneous:
                services.notes.shown(run.id, run.contest_id, self._peer.address, self._peer.caller.installation)

    def _deal(self, run: LiveRun, state: RunState, answering: Request | None) -> None:
        """The one place from which a live run's cards are sent, and so the one that waits for the start."""
        services = self._services
        if self._run is not run or run.over:
            return
        elapsed = services.play_clock.now() - run.starts_at
        if elapsed < 0:
            wait = -elapsed if services.health.ready else RETRY_MS
            services.clock.call_later(wait, partial(self._deal, run, state, answering))
        else:
            state.elapsed_ms = min(elapsed, state.limit_ms)
            self._peer.send(state, answering)

    async def _send_result(self, contest_id: str, known: Result | None = None) -> None:
        peer, player_id = self._peer, self._peer.caller.player_id
        if peer.open and (result := known or await self._services.loader.result(player_id, contest_id)):
            self.awaited.discard(contest_id)
            peer.send(without_others_reasons(result, player_id) if known else result)

    async def _load(self, run_id: str) -> LoadedRun:
        return await self._services.loader.load(self._peer.caller.player_id, run_id, self._run)
