"""A connection's hold on its run: showing it, taking its moves, and passing on how it ends."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Final

from kabal_engine import Refusal
from kabal_engine.card import PACK
from kabal_protocol import encode
from kabal_protocol.codec import encode_moved
from kabal_protocol.messages import Countdown, Error, Finished, RunState
from kabal_protocol.requests import MakeMove, Request
from kabal_server.contests.contest import Contest, LoggedMove, Run
from kabal_server.contests.lifecycle import end_run
from kabal_server.contests.repo import contest_by_id, log_of, own_run
from kabal_server.contests.results import result_of
from kabal_server.contests.views import Company, company_of, finish_of, run_state
from kabal_server.store import Db, JournalRow

from .journal import RETRY_MS
from .live_run import LiveRun
from .presence import CUT_OFF, check_control

if TYPE_CHECKING:
    from kabal_server.net.session import Session

LONG_RUN: Final = 500
"""Replaying more moves than this takes milliseconds, so it is done off the event loop."""


class Desk:
    __slots__ = ("_news", "_run", "_session", "awaited", "unanswered")

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._run: LiveRun | None = None
        self._news = self.unanswered = 0
        self.awaited: set[str] = set()
        """The contests whose runs this connection has been shown, and whose results it has not."""

    def holds(self, run_id: str) -> bool:
        return self._run is not None and self._run.id == run_id

    @property
    def live(self) -> LiveRun | None:
        return self._run if self._run and not self._run.over else None

    def clear(self) -> None:
        self._run = None
        self._session.node.audience.follow(self._session, None)

    def move(self, request: MakeMove, arrived_at: int, run: LiveRun | None = None) -> None:
        """The hot path: check the move and hand it to the journal with its answer."""
        node, seq = self._session.node, request.seq
        run = run or self._run
        assert run is not None
        row: JournalRow | None = None
        try:
            if run.offer(seq, request.move, arrived_at, node.settings.max_moves):
                row = (run.id, run.epoch, seq, request.move, run.last_ms, run.position.table.home)
            answer = encode_moved(request.id, run.id, seq, run.shown[seq - 1])
        except Refusal as refusal:
            answer = encode(Error(id=request.id, code=refusal.code, message=refusal.message, run=run.id, seq=seq))
        self.unanswered += 1
        node.journal.append(self, run, row, answer)

    async def move_in_turn(self, request: MakeMove, arrived_at: int) -> None:
        """A move that came behind other requests, or is for a run that is not in memory."""
        if self.holds(request.run):
            return self.move(request, arrived_at)
        if not self._session.open:
            return None
        while not (run := (await self._load(request.run))[0]).over:
            await self.show(request.run)
            if self.holds(request.run):
                return self.move(request, arrived_at)
        return self.move(request, arrived_at, run)

    async def practice_run(self, run_id: str) -> LiveRun:
        run = self._run if self._run and self._run.id == run_id else (await self._load(run_id))[0]
        if run.kind != "practice":
            raise Refusal("no_hints", "Hints are for practice only. Review the replay once the contest has closed.")
        return run

    def saved(self, run: LiveRun, row: JournalRow | None, answer: bytes) -> None:
        session = self._session
        self.unanswered -= 1
        session.socket.send(answer)
        if row:
            if run.kind in ("race", "challenge"):
                session.node.audience.note(run, row[5], row[2])
            if row[5] == len(PACK):
                session.enqueue(partial(self._end_won, run.id))

    def fenced(self, run: LiveRun) -> None:
        self.unanswered -= 1
        if self._run is run:
            self._run = None
            self._session.enqueue(partial(self.show, run.id))

    async def answered(self) -> None:
        if self.unanswered:
            await self._session.node.journal.flushed()

    async def show(self, run_id: str, answering: Request | None = None, *, new: bool = False) -> None:
        """Send the run as the store has it, or its countdown if it has yet to start."""
        session, node = self._session, self._session.node
        news = None
        while news != self._news:
            # News of a run that is not yet on the desk would be lost, so read again until none has come.
            news = self._news
            run, state, finished = await self._load(run_id)
        if finished:
            # Resigning during the countdown must not be a way to see the cards before the rivals do.
            if node.play_clock.now() < run.starts_at:
                session.send(finished, answering)
            else:
                session.send(state, answering)
                session.send(finished)
            return await self._send_result(run.contest_id)
        if run.epoch != session.epoch:
            await node.read(check_control, session.player_id, session.epoch)
            raise Refusal(*CUT_OFF)
        self._run = run
        self.awaited.add(run.contest_id)
        node.gallery.leave(session)
        node.audience.follow(session, run.contest_id if run.kind == "race" else None)
        wait = run.starts_at - node.play_clock.now()
        if run.kind == "race" and (wait > 0 or new):
            countdown = Countdown(
                contest=state.contest,
                game=state.game,
                starts_at=node.clock.wall_ms() + wait,
                commitment=state.commitment,
                players=state.players,
            )
            session.send(countdown, answering)
            answering = None
        self._deal(run, state, answering)
        if run.position.table.won:
            await self._end_won(run.id)
        return None

    def started(self, run_id: str, *, new: bool = True) -> None:
        async def show_once() -> None:
            if not self.holds(run_id):
                await self.show(run_id, new=new)

        self._session.enqueue(show_once)

    def ended(self, run_id: str) -> None:
        self._news += 1
        if self._run and self._run.id == run_id:
            self._run.over = True

    def cut_limit(self, contest_id: str, limit_at: int) -> None:
        self._news += 1
        if self._run and self._run.contest_id == contest_id:
            self._run.limit_at = min(self._run.limit_at, limit_at)

    def missed_end(self, run: LiveRun) -> None:
        if not run.over:
            run.over = True
            self._session.enqueue(partial(self.show, run.id))

    def closed(self, contest_id: str, *, only_if_awaited: bool = False) -> None:
        async def send() -> None:
            if contest_id in self.awaited or not only_if_awaited:
                await self._send_result(contest_id)

        self._session.enqueue(send)

    def _deal(self, run: LiveRun, state: RunState, answering: Request | None) -> None:
        """The one place from which a live run's cards are sent, and so the one that waits for the start."""
        node = self._session.node
        if self._run is not run or run.over:
            return
        elapsed = node.play_clock.now() - run.starts_at
        if elapsed < 0:
            node.clock.call_later(
                -elapsed if node.health.ready else RETRY_MS, partial(self._deal, run, state, answering)
            )
        else:
            state.elapsed_ms = min(elapsed, state.limit_ms)
            self._session.send(state, answering)

    async def _end_won(self, run_id: str) -> None:
        await self._session.node.act(end_run, run_id, "won")

    async def _send_result(self, contest_id: str) -> None:
        if self._session.open and (
            result := await self._session.node.read(result_of, contest_id, self._session.player_id)
        ):
            self.awaited.discard(contest_id)
            self._session.send(result)

    async def _load(self, run_id: str) -> tuple[LiveRun, RunState, Finished | None]:
        async def read(db: Db) -> tuple[Contest, Run, list[LoggedMove], Company, Finished | None]:
            run = await own_run(db, self._session.player_id, run_id)
            contest = await contest_by_id(db, run.contest_id)
            finished = await finish_of(db, run.id) if run.outcome else None
            return contest, run, await log_of(db, run), await company_of(db, contest, run), finished

        def replay() -> tuple[LiveRun, RunState, Finished | None]:
            live = LiveRun(contest, run, log)
            return live, run_state(contest, run, live, company), finished

        contest, run, log, company, finished = await self._session.node.read(read)
        if len(log) <= LONG_RUN:
            return replay()
        # Slowed rather than refused: a client that is refused its run has no way to go on.
        node = self._session.node
        while self._session.open and not await node.gate.affords(self._session.address, len(log) // 10):
            await node.tasks.sleep(RETRY_MS)
        return await asyncio.to_thread(replay)
