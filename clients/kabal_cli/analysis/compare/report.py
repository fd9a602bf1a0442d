"""What a comparison found, for people and for programs."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from typing import Final, NamedTuple

from ...text.formatting import columns, counted
from .entrants import Entrant
from .referee import Outcome, Played
from .significance import RISK, holm_adjusted, mcnemar_p, wilson_interval

_FORFEITS: Final[dict[Outcome, str]] = {
    "crashed": "crashed",
    "timed_out": "ran out of time",
    "illegal_move": "made an illegal move",
    "too_many_moves": "ran out of moves",
}


@dataclass
class Tally:
    entrant: Entrant
    wins: list[bool] = field(default_factory=list)
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    firsts: dict[Outcome, Played] = field(default_factory=dict)
    foundation: int = 0
    seconds: float = 0

    def add(self, played: Played) -> None:
        self.wins.append(played.outcome == "won")
        self.outcomes[played.outcome] += 1
        self.firsts.setdefault(played.outcome, played)
        self.foundation += played.foundation
        self.seconds += played.seconds

    def fields(self) -> dict[str, object]:
        won, played = sum(self.wins), len(self.wins)
        return {
            "bot": self.entrant.name,
            "won": won,
            "rate": won / played,
            "interval": wilson_interval(won, played),
            "outcomes": self.outcomes,
            "mean_foundation": self.foundation / played,
            "mean_seconds": self.seconds / played,
        }

    def row(self) -> list[object]:
        won, played = sum(self.wins), len(self.wins)
        low, high = wilson_interval(won, played)
        means = f"{self.foundation / played:.1f}", f"{self.seconds / played:.2f} s"
        return [self.entrant.name, won, f"{won / played:.1%}", f"{low:.1%} to {high:.1%}", *means]

    def forfeits(self) -> list[str]:
        lines = []
        for outcome, phrase in _FORFEITS.items():
            if first := self.firsts.get(outcome):
                lines.append(f"{self.entrant.name} {phrase} in {counted(self.outcomes[outcome], 'deal')}.")
                lines.append(f"  First in deal {first.deal}, after {counted(len(first.moves), 'move')}.")
                lines += [f"  {first.fault}"] * bool(first.fault)
        return lines


class Difference(NamedTuple):
    first: str
    second: str
    only_first: int
    """The deals that the first bot won and the second lost."""
    only_second: int
    p: float

    @property
    def better(self) -> str | None:
        return None if self.p >= RISK else self.first if self.only_first > self.only_second else self.second

    def row(self) -> list[object]:
        verdict = f"{self.better} is better" if self.better else "Could be chance"
        p = "< 0.001" if self.p < 0.001 else f"{self.p:.3f}"
        return [f"{self.first} against {self.second}", f"{self.only_first} to {self.only_second}", p, verdict]


def differences(tallies: list[Tally]) -> list[Difference]:
    """Of each pair that has an author's bot in it, or of every pair if only house bots played."""
    pairs = list(combinations(tallies, 2))
    pairs = [pair for pair in pairs if any(tally.entrant.file for tally in pair)] or pairs
    splits = [(_won_alone(first, second), _won_alone(second, first)) for first, second in pairs]
    p_values = holm_adjusted([mcnemar_p(*split) for split in splits])
    return [
        Difference(first.entrant.name, second.entrant.name, *split, p)
        for (first, second), split, p in zip(pairs, splits, p_values, strict=True)
    ]


def _won_alone(winner: Tally, loser: Tally) -> int:
    return sum(won and not also for won, also in zip(winner.wins, loser.wins, strict=True))


def summary_fields(tallies: list[Tally]) -> dict[str, object]:
    return {
        "bots": [tally.fields() for tally in tallies],
        "differences": [{**found._asdict(), "better": found.better} for found in differences(tallies)],
    }


def summary_text(tallies: list[Tally]) -> str:
    ranked = sorted(tallies, key=lambda tally: (-sum(tally.wins), -tally.foundation))
    heading = ["Bot", "Won", "Rate", f"{1 - RISK:.0%} interval", "Cards home", "Time a deal"]
    parts = [columns([heading, *(tally.row() for tally in ranked)])]
    if found := differences(tallies):
        parts.append(columns([["Pair", "Won by one alone", "p", "Verdict"], *(it.row() for it in found)]))
    if forfeits := [line for tally in tallies for line in tally.forfeits()]:
        parts.append("\n".join(forfeits))
    return "\n\n".join(parts)
