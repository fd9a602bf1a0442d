"""A player's own run: what the server has confirmed, and what we predict on top of it. No I/O here."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from kabal_engine import GAMES, IllegalMove, Move, Position, Refusal, parse_move, play_back
from kabal_engine.card import CARDS, UNKNOWN
from kabal_protocol.messages import Error, Finished, Moved, Progress, Result, RunState
from kabal_protocol.parts import Entrant, PlayedMove
from kabal_protocol.requests import MakeMove, Request, Sync

from .fairness import Evidence
from .memory import UnansweredMoves
from .notices import DealChecked


def advance(players: Iterable[Entrant], progress: Progress) -> None:
    news = {latest.id: latest for latest in progress.players}
    for player in players:
        if (latest := news.get(player.id)) and player.outcome is None:
            player.foundation, player.moves = latest.foundation, latest.moves


def _awaits_cards(position: Position) -> bool:
    return any(UNKNOWN in position.table.face_up(column) for column in range(position.game.columns))


class Run:
    position: Position
    """The table as it will be once every move has been answered."""

    def __init__(
        self, state: RunState, send: Callable[[Request], None], on_play: Callable[[], None] = lambda: None
    ) -> None:
        if state.game not in GAMES:
            raise Refusal.of("unknown_game.dealt")
        self.id, self.contest, self.kind = state.run, state.contest, state.kind
        self.game, self.deal, self.commitment = GAMES[state.game], state.deal, state.commitment
        self.settings, self.opening = state.settings, state.opening
        self.rated, self.date, self.code, self.ghosts = state.rated, state.date, state.code, state.ghosts
        self.grade = state.grade
        self.tournament = state.tournament
        """The public code of the tournament that it is part of."""
        self.moves: list[PlayedMove] = []
        """The moves that the server has accepted."""
        self.pending: list[Move] = []
        """The moves made since, which it has yet to answer."""
        self.refusal: Refusal | None = None
        """Why the server last refused a move. The table has been put back to before it."""
        self.finish: Finished | None = None
        self.result: Result | None = None
        self.check: DealChecked | None = None
        """Set with `result`."""
        self._send, self._on_play = send, on_play
        self.restate(state)

    @property
    def over(self) -> bool:
        return self.finish is not None

    @property
    def seq(self) -> int:
        """How many moves have been made, answered or not."""
        return len(self.moves) + len(self.pending)

    @property
    def last_move(self) -> Move | None:
        return self.pending[-1] if self.pending else parse_move(self.moves[-1].move) if self.moves else None

    @property
    def elapsed_ms(self) -> int:
        if self.finish:
            return self.finish.ms
        return min(self.limit_ms, round(((self._paused_at or time.monotonic()) - self._began) * 1000))

    @property
    def awaiting_cards(self) -> bool:
        """Whether a move has turned up a card that the server has yet to name."""
        return _awaits_cards(self.position)

    @property
    def evidence(self) -> Evidence:
        return Evidence(
            game=self.game.id, commitment=self.commitment, opening=self.opening, run=self.id, moves=list(self.moves)
        )

    def rivals(self, own_id: str) -> list[Entrant]:
        """The other racers as they stand, or the ghosts as they stood at this time in their own runs.

        A round of more than 64 players lists none.
        """
        now = math.inf if self.over else self.elapsed_ms
        ghosts = [
            Entrant(
                id=it.id,
                name=it.name,
                bot=it.bot,
                foundation=it.home_at(now),
                outcome=it.outcome if now >= it.ms else None,
            )
            for it in self.ghosts
        ]
        return [player for player in self.players.values() if player.id != own_id] + ghosts

    def play(self, move: Move) -> None:
        """Make a move at once, without waiting for the server. Raises Refusal, and then sends nothing."""
        if self.over:
            raise Refusal.of("run_over")
        self.position = self.position.after(move)
        self.pending.append(move)
        if self._in_step:
            self._send(MakeMove(run=self.id, seq=self.seq, move=str(move)))
        self._on_play()

    def resume(self, kept: UnansweredMoves) -> None:
        """Make the moves that an earlier program could not get answered, unless the run has gone another way since."""
        arrived = [played.move for played in self.moves[kept.seq :]]
        if len(self.moves) >= kept.seq and kept.moves[: len(arrived)] == arrived:
            with suppress(Refusal):
                for move in kept.moves[len(arrived) :]:
                    self.play(parse_move(move))

    def restate(self, state: RunState) -> None:
        """Take the server's word for the run, and send again whatever it has not had."""
        ours = [played.move for played in self.moves] + [str(move) for move in self.pending]
        theirs = [played.move for played in state.moves]
        # If the two disagree, another device has played on, and our unanswered moves mean nothing now.
        agree = ours[: len(theirs)] == theirs and state.outcome is None
        self.pending = [parse_move(move) for move in ours[len(theirs) :]] if agree else []
        self.moves = []
        opening = state.opening.table()
        self._confirmed = Position(self.game, opening, opening, self.settings.engine_undo)
        for played in state.moves:
            self._confirm(played)
        self._predict()
        self.players = {player.id: player for player in state.players}
        self.limit_ms = state.limit_ms
        self._began = time.monotonic() - state.elapsed_ms / 1000
        self._in_step, self._paused_at = True, 0.0
        for seq, move in enumerate(self.pending, len(self.moves) + 1):
            self._send(MakeMove(run=self.id, seq=seq, move=str(move)))

    def suspend(self) -> None:
        """Hold moves back until the server restates the run."""
        self._in_step = False

    def on_moved(self, moved: Moved) -> None:
        if not self._in_step or moved.seq <= len(self.moves):
            return
        if not self.pending or moved.seq != len(self.moves) + 1:
            self.resync()
            return
        self._confirm(PlayedMove(move=str(self.pending.pop(0)), shown=moved.shown))
        if moved.shown:
            self._predict()

    def on_refused(self, error: Error) -> None:
        if not self._in_step or error.seq is None or error.seq <= len(self.moves):
            return
        if error.code not in ("out_of_order", "unavailable"):
            self.refusal = error.refusal()
            del self.pending[error.seq - len(self.moves) - 1 :]
            self._predict()
        # The moves sent behind this one are being refused too. `run` marks the end of those answers.
        self.resync()

    def on_paused(self, paused: bool) -> None:
        if paused:
            self._paused_at = self._paused_at or time.monotonic()
        else:
            self.resync()

    def on_finished(self, finished: Finished) -> None:
        if player := self.players.get(finished.player):
            player.outcome, player.foundation, player.moves = finished.outcome, finished.foundation, finished.moves
            player.status = finished.status
        if finished.run == self.id and not self.over:
            self.finish = finished
            # The news can overtake the answers to our last moves; the rest came too late.
            del self.pending[max(0, finished.moves - len(self.moves)) :]
            self._predict()

    def resync(self) -> None:
        self.suspend()
        self._send(Sync(run=self.id))

    def _confirm(self, played: PlayedMove) -> None:
        try:
            position = self._confirmed.after(parse_move(played.move))
            # `seen` forgets whatever an undo has covered, for the server will show it afresh.
            table = position.table.seen().showing(bytes(CARDS[name] for name in played.shown))
        except (IllegalMove, ValueError):
            raise Refusal.of("bad_server.illegal_move", move=repr(played.move)) from None
        self._confirmed = position._replace(table=table)
        self.moves.append(played)

    def _predict(self) -> None:
        playback = play_back(self._confirmed, self.pending)
        if playback.played < len(self.pending) and _awaits_cards(playback.last) and not self.over:
            # A move can use a card remembered from before an undo. It stands until the server shows that card again.
            return
        del self.pending[playback.played :]
        self.position = playback.last
