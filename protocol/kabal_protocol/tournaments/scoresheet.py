"""How a tournament's table follows from its log and its runs. The server and an audit both work it out here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kabal_engine import Score
from kabal_engine.formats.arena import arena_line
from kabal_engine.formats.knockout import Duel, Match, bracket, stages
from kabal_engine.formats.series import series_lines
from kabal_engine.formats.table import Line, Result, in_order

from .log import Entry

STRIKES = ("strike", "hold")
"""The actions after which a run does not count, until it is restored."""


def result_of(outcome: str, score: Score) -> Result:
    """A run that was abandoned before its first move was not played: its player never came."""
    return None if outcome == "abandoned" and not score.moves else score


@dataclass(slots=True)
class Race:
    entry: Entry
    void: bool = False
    to_replay: bool = False


class Table(NamedTuple):
    lines: list[Line]
    matches: list[Match]
    """Its bracket, once it has been seeded. The rounds are counted from 1, also in a cup."""
    seeds: list[str]

    def ranked(self) -> list[tuple[int, Line]]:
        return in_order(self.lines)


class Scoresheet:
    """What the log says was played, and what of it counts."""

    def __init__(self, log: Iterable[Entry]) -> None:
        self.rounds: dict[int, Race] = {}
        """The latest playing of each round of the series."""
        self.duels: list[Race] = []
        """With the walkovers."""
        self.struck: dict[str, Entry] = {}
        self.seeded: list[str] | None = None
        self.removed: set[str] = set()
        for entry in log:
            self._take(entry)

    @property
    def races(self) -> list[Race]:
        """Those that are not void."""
        return [race for race in (*self.rounds.values(), *self.duels) if not race.void]

    @property
    def next_round(self) -> int | None:
        """Of the series."""
        numbers = range(1, self.settings.series_rounds + 1)
        return next((it for it in numbers if it not in self.rounds or self.rounds[it].to_replay), None)

    def table(self, players: Sequence[str], results: Mapping[str, Result]) -> Table:
        """`players` are in the order of their entry, and `results` are those of the runs in closed races."""
        if self.settings.format == "arena":
            return Table(self._arena_lines(players, results), [], [])
        seeded = self.seeded or []
        everyone = list(dict.fromkeys([*players, *seeded]))
        lines = {line.player: line for line in self._series_lines(everyone, results)}
        if self.settings.format == "cup":
            qualified = [line.player for _, line in in_order(lines[player] for player in seeded)]
            seeded = qualified[: self.settings.qualifiers]
        matches = bracket(seeded, self.settings.best_of, self._bracket_duels(results)) if seeded else []
        for player, stage in stages(matches).items():
            lines[player].stage = stage
        if self.settings.format == "knockout":
            for match in matches:
                _count_duels(match, lines)
        return Table([lines[player] for player in players], matches, seeded)

    def results_in(self, race: Race, results: Mapping[str, Result]) -> dict[str, Result] | None:
        """By entrant. None while the race is under way."""
        runs = race.entry.runs
        if not all(run in results for run in runs.values()):
            return None
        counted = {player: results[run] for player, run in runs.items() if run not in self.struck}
        return {player: counted.get(player) for player in race.entry.players}

    def _take(self, entry: Entry) -> None:
        if entry.settings:
            self.settings = entry.settings
        match entry.action:
            case "round_started":
                self.rounds[entry.round or 0] = Race(entry)
            case "duel_started" | "walkover":
                self.duels.append(Race(entry))
            case "seeded":
                self.seeded = entry.players
            case "abort_round" | "void_round" | "replay_round":
                self._void(entry)
            case action if action in STRIKES:
                self.struck[entry.run or ""] = entry
            case "restore":
                self.struck.pop(entry.run or "", None)
            case "remove":
                self.removed.add(entry.player or "")
            case "admit":
                self.removed.discard(entry.player or "")

    def _void(self, entry: Entry) -> None:
        for race in (*self.rounds.values(), *self.duels):
            if race.entry.contest in entry.contests if entry.contests else race.entry.round == entry.round:
                race.void, race.to_replay = True, entry.action != "void_round"

    def _series_lines(self, players: Sequence[str], results: Mapping[str, Result]) -> list[Line]:
        races = [self.rounds.get(number) for number in range(1, max(self.rounds, default=0) + 1)]
        rounds = [self.results_in(race, results) if race and not race.void else None for race in races]
        lost = sum(race.void and not race.to_replay for race in self.rounds.values())
        return series_lines(players, rounds, best=max(1, self.settings.series_rounds - lost - self.settings.drop))

    def _bracket_duels(self, results: Mapping[str, Result]) -> Iterable[Duel]:
        for race in self.duels:
            if not race.void:
                entry, scored = race.entry, self.results_in(race, results)
                yield Duel(
                    (entry.round or 0) - self.settings.series_rounds,
                    entry.slot or 0,
                    scored or dict.fromkeys(entry.players),
                    id=entry.contest or f"walkover {entry.number}",
                    closed=scored is not None,
                    walkover=entry.player,
                )

    def _arena_lines(self, players: Sequence[str], results: Mapping[str, Result]) -> list[Line]:
        duels: dict[str, list[tuple[Result, Result]]] = defaultdict(list)
        for race in self.races:
            if scored := self.results_in(race, results):
                one, other = race.entry.players
                duels[one].append((scored[one], scored[other]))
                duels[other].append((scored[other], scored[one]))
        return [arena_line(player, duels[player]) for player in players]


def _count_duels(match: Match, lines: Mapping[str, Line]) -> None:
    for player, wins in zip(match.players, match.wins, strict=True):
        if player:
            lines[player].points += wins
            for duel in match.duels:
                lines[player].count_win(duel.results[player])
