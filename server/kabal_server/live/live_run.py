"""A run in the memory of the node that holds its player's socket. Every move is checked here."""

from collections.abc import Sequence

from kabal_engine import Move, Refusal, parse_move
from kabal_engine.hint_line import HintLine
from kabal_server.contests.contest import Contest, LoggedMove, Run
from kabal_server.contests.kind import Kind


class LiveRun:
    __slots__ = (
        "contest_id",
        "epoch",
        "fenced",
        "hinted",
        "id",
        "kind",
        "last_ms",
        "limit_at",
        "moves",
        "over",
        "player_id",
        "position",
        "shown",
        "starts_at",
        "stopped",
    )

    def __init__(self, contest: Contest, kind: Kind, run: Run, log: Sequence[LoggedMove]) -> None:
        """Recovery is replay: this is the only way in which a run gets into memory."""
        self.id, self.contest_id, self.player_id, self.epoch = run.id, contest.id, run.player_id, run.epoch
        self.kind = kind
        self.starts_at, self.limit_at = run.starts_at, run.limit_at
        self.over = run.outcome is not None
        self.stopped = run.stopped_as is not None
        """It is being judged, and takes no more moves."""
        self.fenced = False
        """Set when the store has refused its moves. It is then ahead of the store, and must answer nothing more."""
        self.position = contest.opening()
        self.moves: list[Move] = []
        self.shown: dict[int, bytes] = {}
        """By its number, the cards that a move showed, if any."""
        self.hinted: tuple[str, HintLine] | None = None
        """The latest hint's verdict and moves."""
        self.last_ms = log[-1].ms if log else 0
        for logged in log:
            self._play(parse_move(logged.move))

    def offer(self, seq: int, text: str, now: int, max_moves: int) -> bool:
        """Play a move that arrived at `now`. False if it was accepted before. Raises Refusal."""
        move, played = parse_move(text), len(self.moves)
        if 1 <= seq <= played and self.moves[seq - 1] == move:
            return False
        if self.over or self.stopped or now > self.limit_at:
            raise Refusal.of("run_over")
        if now < self.starts_at:
            raise Refusal.of("not_started")
        if seq != played + 1:
            raise Refusal.of("out_of_order", played=played, next=played + 1)
        if played >= max_moves:
            raise Refusal.of("too_many_moves", most=max_moves)
        self._play(move)
        self.last_ms = max(self.last_ms, now - self.starts_at)
        return True

    def _play(self, move: Move) -> None:
        self.position, shown = self.position.play(move)
        self.moves.append(move)
        if shown:
            self.shown[len(self.moves)] = shown
