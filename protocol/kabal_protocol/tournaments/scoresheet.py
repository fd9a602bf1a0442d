"""How a tournament's table follows from its log and its runs. The server and an audit both work it out here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from kabal_engine import Score

from .formats.arena import count_duel
from .formats.cup import qualify
from .formats.knockout import Again, Duel, Match, bracket, stages
from .formats.series import count_rounds
from .formats.table import Line, Result, compare, in_order, places
from .log import Entry

STRIKES = ("strike", "hold")
"""The actions after which a run does not count, until it is restored."""
MOST_SCORES_SHOWN: Final = 50
"""A line of a published table gives only its latest so many."""


def result_of(outcome: str, score: Score) -> Result:
    """A run that was left or stopped before its first move was not played: its player never came."""
    return None if outcome in ("abandoned", "stopped") and not score.moves else score


@dataclass(slots=True)
class Race:
    entry: Entry
    void: Again | None = None
    to_replay: bool = False


class Table(NamedTuple):
    lines: list[Line]
    matches: list[Match]
    """Its bracket, once it has been seeded. The rounds are counted from 1, also in a cup."""
    seeds: list[str]
    unwon: bool = False
    """Whether no run counts in it, or it has a bracket with no champion who has played."""

    def places(self, *, finished: bool) -> dict[str, int | None]:
        return places(self.lines, unwon=finished and self.unwon)

    @property
    def leaders(self) -> set[str]:
        """Those who have won, if it ends now."""
        return {player for player, place in self.places(finished=True).items() if place == 1}


class Scoresheet:
    """What the log says was played, and what of it counts.

    `table` needs all of the log. The `count` methods, of which it is made, add any part of it to lines that lack it.
    """

    def __init__(self, log: Iterable[Entry]) -> None:
        self.rounds: dict[int, Race] = {}
        """The latest playing of each round of the series."""
        self.duels: list[Race] = []
        """With the walkovers."""
        self.struck: dict[str, Entry] = {}
        self.forfeited: set[str] = set()
        """The held runs for which a bracket has stopped waiting, without playing their duels again."""
        self.seeded: list[str] | None = None
        self.lot = ""
        self.removed: set[str] = set()
        self.rules = 1
        self._by_contest: dict[str, Race] = {}
        for entry in log:
            self._take(entry)

    @property
    def races(self) -> list[Race]:
        """Those that are not void."""
        return [race for race in (*self.rounds.values(), *self.duels) if not race.void]

    @property
    def contests(self) -> list[str]:
        return [race.entry.contest for race in self.races if race.entry.contest]

    @property
    def next_round(self) -> int | None:
        """Of the series."""
        numbers = range(1, self.settings.series_rounds + 1)
        return next((it for it in numbers if it not in self.rounds or self.rounds[it].to_replay), None)

    @property
    def held(self) -> dict[str, Entry]:
        """By run: the holds that await a ruling."""
        return {run: it for run, it in self.struck.items() if it.action == "hold" and run not in self.forfeited}

    def table(self, players: Sequence[str], results: Mapping[str, Result]) -> Table:
        """`players` are in the order of their entry, and `results` are those of the runs in closed races."""
        runs = (run for race in self.races for run in race.entry.runs.values())
        none_counts = self.rules > 1 and not any(results.get(run) and run not in self.struck for run in runs)
        lines = {player: Line(player, played=False) for player in [*players, *(self.seeded or [])]}
        if self.settings.format == "arena":
            self.count_arena(lines, self.duels, results)
            return Table([lines[player] for player in players], [], [], none_counts)
        self.count_series(lines, results)
        self.count_wins(lines, results)
        seeds = self._seeds(lines, results)
        matches = self.count_bracket(lines, seeds, results) if seeds else []
        champion = matches[-1].winner if matches else None
        unwon = self.rules > 1 and bool(matches) and not (champion and lines[champion].played)
        return Table([lines[player] for player in players], matches, seeds, unwon or none_counts)

    def count_arena(self, lines: Mapping[str, Line], duels: Sequence[Race], results: Mapping[str, Result]) -> None:
        """These duels must have begun after those that are in the lines."""
        counting = [race for race in duels if not race.void]
        for race in counting:
            if scored := self.results_in(race, results):
                for player, rival in (race.entry.players, race.entry.players[::-1]):
                    if player in lines:
                        count_duel(lines[player], scored[player], scored[rival])
        self._mark_played(lines, counting, results)

    def count_series(self, lines: Mapping[str, Line], results: Mapping[str, Result]) -> None:
        """The points of the rounds for which there are `results`, in place of any that the lines have for those."""
        races = [self.rounds.get(number) for number in range(1, max(self.rounds, default=0) + 1)]
        rounds = [self.results_in(race, results) if race and not race.void else None for race in races]
        lost = sum(bool(race.void) and not race.to_replay for race in self.rounds.values())
        count_rounds(lines.values(), rounds, best=max(1, self.settings.series_rounds - lost - self.settings.drop))
        self._mark_played(lines, [race for race, scored in zip(races, rounds, strict=True) if race and scored], results)

    def count_wins(self, lines: Mapping[str, Line], results: Mapping[str, Result]) -> None:
        """The deals won in the series, among these `results`."""
        for race in self.rounds.values():
            for player, run in race.entry.runs.items():
                if run in results and player in lines and not (race.void or run in self.struck):
                    lines[player].count_win(results[run])

    def count_bracket(
        self,
        lines: Mapping[str, Line],
        seeds: Sequence[str],
        results: Mapping[str, Result],
        only: Iterable[Match] | None = None,
    ) -> list[Match]:
        """Returns its matches, or `only` some, among which must be all those of the lines' players."""
        duels = self._bracket_duels(results)
        matches = bracket(seeds, self.settings.best_of, duels, breaks_ties=self.rules > 1, only=only)
        for player, stage in stages(matches).items():
            if player in lines:
                lines[player].stage = stage
        if self.settings.format == "knockout":
            for match in matches:
                _count_duels(match, lines)
        self._mark_played(lines, self.counting(matches), results)
        return matches

    def counting(self, matches: Sequence[Match]) -> list[Race]:
        """The races that are not void, but for the duels that this bracket has no place for."""
        kept = {duel.id for match in matches for duel in match.duels}
        return [race for race in self.races if race.entry.slot is None or race.entry.contest in kept]

    def results_in(self, race: Race, results: Mapping[str, Result]) -> dict[str, Result] | None:
        """By entrant. None while the race is under way."""
        runs = race.entry.runs
        if not all(run in results for run in runs.values()):
            return None
        counted = {player: results[run] for player, run in runs.items() if run not in self.struck}
        return {player: counted.get(player) for player in race.entry.players}

    def _take(self, entry: Entry) -> None:
        self.rules = max(self.rules, entry.version)
        if entry.settings:
            self.settings = entry.settings
        match entry.action:
            case "round_started":
                self.rounds[entry.round or 0] = self._by_contest[entry.contest or ""] = Race(entry)
            case "duel_started" | "walkover":
                self.duels.append(Race(entry))
                self._by_contest[entry.contest or ""] = self.duels[-1]
            case "seeded":
                self.seeded, self.lot = entry.players, entry.lot or ""
            case "abort_round" | "void_round" | "replay_round" | "replay_held":
                self._void(entry)
            case "forfeit_held":
                self.forfeited.add(entry.run or "")
            case action if action in STRIKES:
                self.struck[entry.run or ""] = entry
            case "restore":
                self.struck.pop(entry.run or "", None)
            case "remove":
                self.removed.add(entry.player or "")
            case "admit":
                self.removed.discard(entry.player or "")

    def _void(self, entry: Entry) -> None:
        if entry.contests:
            races = [self._by_contest[it] for it in entry.contests if it in self._by_contest]
        else:
            races = [race for race in (*self.rounds.values(), *self.duels) if race.entry.round == entry.round]
        for race in races:
            race.void = "held" if entry.action == "replay_held" else "void"
            race.to_replay = entry.action != "void_round"

    def _mark_played(self, lines: Mapping[str, Line], races: Sequence[Race], results: Mapping[str, Result]) -> None:
        """A run that is struck or held was still played."""
        played = {player for race in races for player, run in race.entry.runs.items() if results.get(run)}
        for line in lines.values():
            line.played |= self.rules == 1 or line.player in played

    def _seeds(self, lines: Mapping[str, Line], results: Mapping[str, Result]) -> list[str]:
        if self.settings.format != "cup" or not self.seeded:
            return self.seeded or []
        candidates = [lines[player] for player in self.seeded]
        if self.rules == 1:
            return [line.player for _, line in in_order(candidates)][: self.settings.qualifiers]
        for race in (race for race in self.rounds.values() if not race.void):
            for player, result in (self.results_in(race, results) or {}).items():
                if result and player in lines:
                    lines[player].cards += result.foundation
        return qualify(candidates, self.settings.qualifiers, self.lot)

    def _bracket_duels(self, results: Mapping[str, Result]) -> Iterable[Duel]:
        held = self.held if self.rules > 1 else {}
        for race in self.duels:
            entry, scored = race.entry, self.results_in(race, results)
            doubted = {player: results[run] for player, run in entry.runs.items() if scored and run in held}
            yield Duel(
                (entry.round or 0) - self.settings.series_rounds,
                entry.slot or 0,
                scored or dict.fromkeys(entry.players),
                id=entry.contest or f"walkover {entry.number}",
                closed=scored is not None,
                walkover=entry.player,
                held=_unbeaten(doubted, scored or {}),
                void=race.void,
            )


def _unbeaten(held: Mapping[str, Result], counted: Mapping[str, Result]) -> str | None:
    """The player with a held run that no other run of the duel beats."""
    rivals = {**counted, **held}.values()
    return next((player for player, own in held.items() if all(compare(own, it) >= 0 for it in rivals)), None)


def _count_duels(match: Match, lines: Mapping[str, Line]) -> None:
    for player, wins in zip(match.players, match.wins, strict=True):
        if player and player in lines:
            lines[player].points += wins
            for duel in match.duels:
                lines[player].count_win(duel.results[player])
