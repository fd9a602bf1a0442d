"""What a comparison found, for people and for programs."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from ...text.formatting import columns, from_to, percent, short_number
from ...text.language import decimal, headings, t, tn
from .entrants import Entrant
from .referee import Outcome, Played
from .significance import RISK, holm_adjusted, mcnemar_p, wilson_interval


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
        means = decimal(self.foundation / played, 1), f"{decimal(self.seconds / played, 2)} s"
        return [self.entrant.name, won, percent(won / played, 1), from_to(percent(low, 1), percent(high, 1)), *means]

    def forfeits(self) -> list[str]:
        name, counts = self.entrant.name, self.outcomes
        sentences: dict[Outcome, str] = {
            "crashed": tn(
                "{name} crashed in {count} deal.", "{name} crashed in {count} deals.", counts["crashed"], name=name
            ),
            "timed_out": tn(
                "{name} ran out of time in {count} deal.",
                "{name} ran out of time in {count} deals.",
                counts["timed_out"],
                name=name,
            ),
            "illegal_move": tn(
                "{name} made an illegal move in {count} deal.",
                "{name} made an illegal move in {count} deals.",
                counts["illegal_move"],
                name=name,
            ),
            "too_many_moves": tn(
                "{name} ran out of moves in {count} deal.",
                "{name} ran out of moves in {count} deals.",
                counts["too_many_moves"],
                name=name,
            ),
        }
        lines = []
        for outcome, sentence in sentences.items():
            if first := self.firsts.get(outcome):
                where = tn(
                    "First in deal {deal}, after {count} move.",
                    "First in deal {deal}, after {count} moves.",
                    len(first.moves),
                    deal=first.deal,
                )
                lines += [sentence, *(f"  {it}" for it in (where, first.fault) if it)]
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
        verdict = t("{better} is better", better=self.better) if self.better else t("Could be chance")
        p = f"< {short_number(0.001)}" if self.p < 0.001 else decimal(self.p, 3)
        return [
            t("{first} against {second}", first=self.first, second=self.second),
            t("{only_first} to {only_second}", only_first=self.only_first, only_second=self.only_second),
            p,
            verdict,
        ]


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
    interval = t("{confidence} interval", confidence=percent(1 - RISK))
    heading = [*headings("Bot", "Won", "Rate"), interval, t("Cards home"), t("Time a deal")]
    parts = [columns([heading, *(tally.row() for tally in ranked)])]
    if found := differences(tallies):
        heading = [*headings("Pair"), t("Won by one alone"), "p", *headings("Verdict")]
        parts.append(columns([heading, *(it.row() for it in found)]))
    if forfeits := [line for tally in tallies for line in tally.forfeits()]:
        parts.append("\n".join(forfeits))
    return "\n\n".join(parts)
