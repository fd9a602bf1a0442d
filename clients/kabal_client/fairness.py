"""Holding a server to its word: the seed that it reveals must give the cards that it showed."""

from typing import Protocol

from pydantic import BaseModel, ConfigDict

from kabal_engine import Position, Refusal, commitment, find_game, parse_move
from kabal_engine.card import NAMES
from kabal_engine.english import english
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

    def add(self, later: "Evidence") -> None:
        shared = min(len(self.moves), len(later.moves))
        agrees = (
            (self.game, self.commitment) == (later.game, later.commitment)
            and (None in (self.opening, later.opening) or self.opening == later.opening)
            and self.moves[:shared] == later.moves[:shared]
        )
        if agrees:
            self.opening, self.moves = self.opening or later.opening, self.moves + later.moves[shared:]
        self.contradicted |= not agrees

    def fault(self, result: Result) -> str | None:
        """What is wrong with the revealed deal, if anything is."""
        if self.contradicted:
            return english("the server changed its account of the deal during play")
        try:
            return self._fault(result)
        except Refusal:
            return english("the revealed deal is not one on which our moves could have been made")

    def _fault(self, result: Result) -> str | None:
        game = find_game(self.game)
        if self.commitment != (commitment(game, result.seed) if result.seed else None):
            return english("the revealed seed does not match the commitment")
        position = Position.start(game, result.seed or result.deal or 0)
        if self.opening and self.opening != TableView.of(position.table):
            return english("the revealed deal does not give the opening that we were shown")
        for number, played in enumerate(self.moves, 1):
            position, shown = position.play(parse_move(played.move))
            if [NAMES[card] for card in shown] != played.shown:
                return english("the revealed deal does not give the cards that move {number} showed", number=number)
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
