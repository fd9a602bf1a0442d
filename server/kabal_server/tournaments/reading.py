"""A tournament at one moment, with all that it takes to say how it stands. It grows with the field alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from kabal_protocol.tournaments.formats.table import Result
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.scoresheet import STRIKES, Race, Scoresheet
from kabal_server.core.transaction import Snapshot

from . import bracket_repo, log_repo, races_repo, repo
from .races_repo import LastRun
from .tournament import Member, Pairing, Tournament


class LastRace(NamedTuple):
    race: Race
    run: LastRun


@dataclass
class Reading:
    tournament: Tournament
    members: dict[str, Member]
    log: list[Entry]
    """The start of each member's last race, and the rulings that are in force on those or are news."""
    bracket: list[Pairing]
    runs: list[LastRun]
    results: dict[str, Result]
    """By run, for those of the last races that are duels and have closed."""
    now: int
    wall: int
    walkover_ms: int

    @classmethod
    async def of(cls, at: Snapshot, code: str, away_seconds: float) -> Self:
        db = at.db
        tournament, members = await repo.tournament_by_code(db, code), await repo.members_of(db, code)
        runs = await races_repo.last_runs(db, code)
        starts = await log_repo.starts_of(db, {it.contest_id for it in runs})
        log = await log_repo.with_rulings(db, code, starts, log_repo.NEWS, log_repo.REPLAYS)
        bracket = await bracket_repo.bracket_of(db, code) if tournament.seeded else []
        duels = [it.contest for it in log if it.contest and it.action == "duel_started"]
        results = await races_repo.results_in(db, duels) if duels else {}
        by_id = {it.player_id: it for it in members}
        return cls(tournament, by_id, log, bracket, runs, results, at.now, at.wall, round(away_seconds * 1000))

    @cached_property
    def ranks(self) -> dict[str, int | None]:
        """Of everyone in the table, best first."""
        return self.tournament.places(self.members.values())

    @cached_property
    def entered(self) -> list[Member]:
        return [it for it in self.members.values() if it.entered]

    @cached_property
    def is_match(self) -> bool:
        """Whether two players made it between themselves, from a room."""
        tournament = self.tournament
        owned = tournament.club or tournament.settings.listed or any(it.organiser for it in self.members.values())
        return tournament.settings.format == "knockout" and not owned and len(self.members) == 2

    @cached_property
    def pairings(self) -> dict[tuple[int, int], Pairing]:
        """By round and slot."""
        return {(it.round, it.slot): it for it in self.bracket}

    @cached_property
    def matches(self) -> dict[str, list[Pairing]]:
        """Each player's way through the bracket."""
        ways = defaultdict(list)
        for match in self.bracket:
            for player in filter(None, match.players):
                ways[player].append(match)
        return dict(ways)

    @cached_property
    def round_in_play(self) -> int | None:
        """The bracket's first round that has a match to decide."""
        return next((it.round for it in self.bracket if not it.winner), None)

    @cached_property
    def sheet(self) -> Scoresheet:
        return Scoresheet(self.log)

    @cached_property
    def last_races(self) -> dict[str, LastRace]:
        """By player. A round that has been played again without them is no longer theirs."""
        races = {it.entry.contest: it for it in (*self.sheet.rounds.values(), *self.sheet.duels)}
        for race in self.sheet.duels:
            match = self.pairings.get((race.entry.round or 0, race.entry.slot or 0))
            if match and not race.void and set(match.players) != set(race.entry.players):
                races[race.entry.contest] = Race(race.entry, "void")  # A ruling has sent someone else through.
        return {it.player_id: LastRace(races[it.contest_id], it) for it in self.runs if it.contest_id in races}

    @cached_property
    def struck_in(self) -> dict[str, list[str]]:
        """The struck runs of each of the last races."""
        struck = {run for run, ruling in self.sheet.struck.items() if ruling.action == "strike"}
        return {it.contest: [run for run in it.runs.values() if run in struck] for it in self.log if it.contest}

    @cached_property
    def run_rulings(self) -> dict[str, Entry]:
        """The latest about each player's runs, unless its duel has since been played again."""
        latest = {it.player: it for it in self.log if it.player and it.run}
        return {player: it for player, it in latest.items() if it.action in (*STRIKES, "restore")}

    @cached_property
    def ruled_late(self) -> set[str]:
        """The last runs that are no longer under review, but on which the table could not follow the ruling."""
        settled = {it.id for it in self.runs if it.status != "held"} if not self.tournament.stale else set()
        return settled & {run for run, it in self.sheet.struck.items() if it.action == "hold" and it.by is None}

    @cached_property
    def replays(self) -> Counter[tuple[int | None, int | None, str | None]]:
        """How often a player's held run has had a duel played again, by round, slot and player."""
        return Counter((it.round, it.slot, it.player) for it in self.log if it.action == "replay_held")

    @cached_property
    def round_rulings(self) -> dict[int, Entry]:
        """The latest that set each round aside."""
        setting_aside = ("abort_round", "replay_round", "void_round")
        return {it.round or 0: it for it in self.log if it.action in setting_aside and not it.contests}

    def match_of(self, member: Member) -> Pairing | None:
        """Their latest."""
        return self.matches.get(member.player_id, [None])[-1]

    def other(self, players: Iterable[str | None], member: Member) -> Member | None:
        return next((self.members[it] for it in players if it and it != member.player_id), None)

    def rival_of(self, member: Member) -> Member | None:
        """In their match that is still to be decided."""
        match = self.match_of(member)
        return self.other(match.players, member) if match and not match.winner else None

    def is_out(self, member: Member) -> bool:
        match = self.match_of(member)
        return self.tournament.seeded and (match is None or match.winner not in (None, member.player_id))

    def on_wall(self, play_time: int | None) -> int | None:
        return None if play_time is None else self.wall + play_time - self.now

    @property
    def next_start(self) -> int | None:
        """On the wall clock."""
        if self.tournament.state == "open":
            return self.tournament.settings.starts
        return self.on_wall(self.tournament.next_at) if self.tournament.state == "running" else None
