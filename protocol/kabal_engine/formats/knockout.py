"""A knockout: a seeded bracket of best-of-N matches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from .table import Result, compare

Again: TypeAlias = Literal["tie", "held", "void"]


class Duel(NamedTuple):
    round: int
    slot: int
    results: Mapping[str, Result]
    """Of its two players. Each is None while it is under way."""
    id: str = ""
    closed: bool = True
    walkover: str | None = None
    """Set if nothing was played, and this player takes the whole match."""


@dataclass(slots=True)
class Match:
    round: int
    slot: int
    players: tuple[str | None, str | None]
    """None for a bye, or for the winner of a match that is not yet decided."""
    wins: list[int] = field(default_factory=lambda: [0, 0])
    winner: str | None = None
    bye: bool = False
    duels: list[Duel] = field(default_factory=list)
    """Those that count."""

    def take(self, duel: Duel, best_of: int) -> None:
        """A duel counts only between the match's present players, so a changed result undoes what followed it."""
        one, other = self.players
        if self.winner or one is None or other is None or set(duel.results) != {one, other}:
            return
        self.duels.append(duel)
        if duel.walkover:
            self.winner = duel.walkover
        elif lead := compare(duel.results[one], duel.results[other]):
            self.wins[lead < 0] += 1
            if 2 * self.wins[lead < 0] > best_of:
                self.winner = self.players[lead < 0]


def rounds_for(players: int) -> int:
    return max(players - 1, 1).bit_length()


def seed_order(rounds: int) -> list[int]:
    """The seeds from the top of the bracket to its bottom, counted from 0. The best meet as late as they can."""
    order = [0]
    for _ in range(rounds):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return order


def bracket(seeds: Sequence[str], best_of: int, duels: Iterable[Duel]) -> list[Match]:
    """Every match, round by round, so the final is the last. The best seeds get the byes."""
    played: dict[tuple[int, int], list[Duel]] = defaultdict(list)
    for duel in duels:
        played[duel.round, duel.slot].append(duel)
    matches: list[Match] = []
    through = [seeds[seed] if seed < len(seeds) else None for seed in seed_order(rounds_for(len(seeds)))]
    for number in range(1, rounds_for(len(seeds)) + 1):
        pairs = zip(through[::2], through[1::2], strict=True)
        this_round = [Match(number, slot, pair) for slot, pair in enumerate(pairs)]
        for match in this_round:
            if number == 1 and match.players[1] is None:
                match.bye, match.winner = True, match.players[0]
            for duel in played[number, match.slot]:
                match.take(duel, best_of)
        matches += this_round
        through = [match.winner for match in this_round]
    return matches


def stages(matches: Sequence[Match]) -> dict[str, int]:
    """How far each player has come: the round that they reached, or one more for the winner of the final."""
    reached = {player: match.round for match in matches for player in match.players if player}
    if matches and (champion := matches[-1].winner):
        reached[champion] += 1
    return reached
