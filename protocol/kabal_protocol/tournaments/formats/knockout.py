"""A knockout: a seeded bracket of best-of-N matches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple, TypeAlias

from .table import Result, compare

Again: TypeAlias = Literal["tie", "held", "void"]
MOST_TIES: Final = 3
"""So many in a row give the duel to the better seed."""


class Duel(NamedTuple):
    round: int
    slot: int
    results: Mapping[str, Result]
    """Of its two players. Each is None while it is under way."""
    id: str = ""
    closed: bool = True
    walkover: str | None = None
    """Set if nothing was played, and this player takes the whole match."""
    held: str | None = None
    """The player whose held run would win it or tie it. It counts for nobody until there is a ruling."""
    void: Again | None = None
    """Why it is to be played again, if it was set aside."""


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
    ties: int = 0
    """How many of the latest duels in a row were tied."""
    by_seed: bool = False
    """Whether the latest result was a tie that went to the better seed."""
    again: Again | None = None
    """Why the present or next duel is a replay."""
    held: Duel | None = None
    """The duel on which it awaits a ruling."""

    def take(self, duel: Duel, best_of: int, favoured: str | None) -> None:
        """A duel counts only between the match's present players, so a changed result undoes what followed it."""
        one, other = self.players
        if self.winner or one is None or other is None or set(duel.results) != {one, other}:
            return
        if duel.void:
            self.again = duel.void
            return
        self.duels.append(duel)
        if duel.walkover:
            self.winner, self.by_seed = duel.walkover, False
        elif duel.held:
            self.held, self.again = self.held or duel, None
        elif duel.closed:
            lead = compare(duel.results[one], duel.results[other])
            self.by_seed = not lead and favoured is not None and self.ties + 1 >= MOST_TIES
            if lead or self.by_seed:
                self._award(self.players.index(favoured) if self.by_seed else lead < 0, best_of)
            else:
                self.ties, self.again = self.ties + 1, "tie"
        if self.winner:
            self.held = self.again = None

    def _award(self, side: int, best_of: int) -> None:
        self.wins[side] += 1
        self.ties, self.again = 0, None
        if 2 * self.wins[side] > best_of:
            self.winner = self.players[side]


def rounds_for(players: int) -> int:
    return max(players - 1, 1).bit_length()


def seed_order(rounds: int) -> list[int]:
    """The seeds from the top of the bracket to its bottom, counted from 0. The best meet as late as they can."""
    order = [0]
    for _ in range(rounds):
        order = [seed for better in order for seed in (better, 2 * len(order) - 1 - better)]
    return order


def bracket(
    seeds: Sequence[str],
    best_of: int,
    duels: Iterable[Duel],
    *,
    breaks_ties: bool = True,
    only: Iterable[Match] | None = None,
) -> list[Match]:
    """Every match, round by round, so the final is the last. The best seeds get the byes.

    `only` gives some of them with their players, and then no others are worked out.
    """
    played: dict[tuple[int, int], list[Duel]] = defaultdict(list)
    for duel in duels:
        played[duel.round, duel.slot].append(duel)
    seed_of = {player: seed for seed, player in enumerate(seeds)}

    def play(match: Match) -> Match:
        if match.round == 1 and match.players[1] is None:
            match.bye, match.winner = True, match.players[0]
        better = min(filter(None, match.players), key=seed_of.__getitem__, default=None)
        for duel in played[match.round, match.slot]:
            match.take(duel, best_of, better if breaks_ties else None)
        return match

    if only is not None:
        return list(map(play, only))
    matches: list[Match] = []
    through = [seeds[seed] if seed < len(seeds) else None for seed in seed_order(rounds_for(len(seeds)))]
    for number in range(1, rounds_for(len(seeds)) + 1):
        pairs = zip(through[::2], through[1::2], strict=True)
        this_round = [play(Match(number, slot, pair)) for slot, pair in enumerate(pairs)]
        matches += this_round
        through = [match.winner for match in this_round]
    return matches


def stages(matches: Sequence[Match]) -> dict[str, int]:
    """How far each player has come: the round that they reached, or one more for the winner of the final."""
    return {player: match.round + (player == match.winner) for match in matches for player in match.players if player}
