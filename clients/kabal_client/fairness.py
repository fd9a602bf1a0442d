"""Holding a server to its word: the seed that it reveals must give the cards that it showed."""

from typing import Protocol

from pydantic import BaseModel, ConfigDict

from kabal_engine import Position, Refusal, commitment, find_game, parse_move
from kabal_engine.card import NAMES
from kabal_engine.wording import Sentence
from kabal_protocol.messages import Result
from kabal_protocol.parts import PlayedMove, TableView


class Evidence(BaseModel):
    """What we were told of one contest before its seed was revealed. The first word always stands."""

    model_config = ConfigDict(extra="allow")

    game: str
    commitment: str | None
    opening: TableView | None = None
    moves: list[PlayedMove] = []
    contradicted: bool = False
    run: str | None = None
    """The one in which `moves` were made, if that is known."""
    other_runs: dict[str, list[PlayedMove]] = {}
    """The moves of other accounts that have played this contest on the same computer."""

    def add(self, later: "Evidence") -> None:
        other_run = later.run if self.run not in (None, later.run) else None
        moves = self.other_runs.get(other_run, []) if other_run else self.moves
        shared = min(len(moves), len(later.moves))
        agrees = (
            (self.game, self.commitment) == (later.game, later.commitment)
            and (None in (self.opening, later.opening) or self.opening == later.opening)
            and moves[:shared] == later.moves[:shared]
        )
        if agrees:
            self.opening, self.run = self.opening or later.opening, self.run or later.run
            if other_run:
                self.other_runs[other_run] = moves + later.moves[shared:]
            else:
                self.moves = moves + later.moves[shared:]
        self.contradicted |= not agrees

    def fault(self, result: Result) -> str | None:
        """What is wrong with the revealed deal, if anything is."""
        if self.contradicted:
            return Sentence.of("unfair.changed")
        try:
            return self._fault(result)
        except Refusal:
            return Sentence.of("unfair.impossible")

    def _fault(self, result: Result) -> str | None:
        game = find_game(self.game)
        if self.commitment != (commitment(game, result.seed) if result.seed else None):
            return Sentence.of("unfair.commitment")
        start = Position.start(game, result.seed or result.deal or 0)
        if self.opening and self.opening != TableView.of(start.table):
            return Sentence.of("unfair.opening")
        for moves in (self.moves, *self.other_runs.values()):
            if number := _first_false_move(start, moves):
                return Sentence.of("unfair.cards", number=number)
        return None


def _first_false_move(position: Position, moves: list[PlayedMove]) -> int | None:
    for number, played in enumerate(moves, 1):
        position, shown = position.play(parse_move(played.move))
        if [NAMES[card] for card in shown] != played.shown:
            return number
    return None


class Locker(Protocol):
    """Where evidence waits for a result. A program that may exit before then should keep it on disk."""

    def add(self, contest: str, evidence: Evidence) -> None: ...

    def take(self, contest: str) -> Evidence | None: ...


class MemoryLocker:
    def __init__(self, contests: dict[str, Evidence] | None = None) -> None:
        self._contests = {} if contests is None else contests

    def add(self, contest: str, evidence: Evidence) -> None:
        self._contests.setdefault(contest, evidence).add(evidence)

    def take(self, contest: str) -> Evidence | None:
        return self._contests.pop(contest, None)
