"""Checking a tournament's published table against its signed log and signed replays."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Final

from pydantic import ValidationError

from kabal_engine import Refusal
from kabal_engine.wording import Sentence
from kabal_protocol.codec import describe
from kabal_protocol.replay import Replay
from kabal_protocol.tournaments.formats.table import Result
from kabal_protocol.tournaments.log import MOST_REPLAYS_ASKED, Entry, read_log
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Ruling, TournamentSettings
from kabal_protocol.tournaments.scoresheet import MOST_SCORES_SHOWN, STRIKES, Scoresheet, Table, result_of

from .api import Api, is_passing
from .audit import replay_fault, signed_by

TRIES: Final = 4
"""To read a tournament whole while it is not changing."""
_STARTS: Final = frozenset({"round_started", "seeded", "duel_started"})
_NOT_RULINGS: Final = _STARTS | {"created", "rules", "finished"}
_THE_SERVERS: Final = _NOT_RULINGS | {
    *STRIKES,
    "restore",
    "walkover",
    "abort_round",
    "replay_held",
    "forfeit_held",
    "remove",
    "close",
    "unclose",
    "reopen",
}
_CHANGE_ORGANISERS: Final = {"add_organiser", "drop_organiser"}
"""The server makes these too, when a club's organisers change or an account ends."""
_CHANGE_THE_TABLE: Final = _THE_SERVERS | {"void_round", "replay_round", "admit", "set"}
_FIGURES: Final = ("points", "wins", "win_ms", "scores", "dropped", "streak", "cards", "cut")


@dataclass(frozen=True)
class TournamentAudit:
    code: str
    name: str
    finished: bool
    """If not, it is the table so far that was checked."""
    key: str
    entries: int
    last_signature: str | None
    """It vouches for the whole log, so two audits with the same one saw the same log."""
    runs: int
    rulings: int
    faults: list[str]
    """Empty if the table is what the log and the replays give."""


async def audit_tournament(
    api: Api, code: str, *, key: str | None = None, on_progress: Callable[[int, int], object] = lambda done, total: None
) -> TournamentAudit:
    """Without `key`, the one that the server publishes is trusted. Raises Refusal if the server cannot be read."""
    replays = _Replays(api, key or await api.key(), on_progress)
    published = await api.tournament(code)
    for _ in range(TRIES):
        audit, again = await _audit(api, published, replays), await api.tournament(published.code)
        if not audit.faults or again.version == published.version:
            return audit
        published = again
    raise Refusal.of("still_open.audit")


class _Replays:
    """Each is fetched and played through once, however often the tournament is read."""

    def __init__(self, api: Api, key: str, on_progress: Callable[[int, int], object]) -> None:
        self.key = key
        self.results: dict[str, Result] = {}
        self.names: dict[str, str] = {}
        self.deals: dict[str, tuple[int | None, str | None]] = {}
        self._api, self._on_progress = api, on_progress
        self._files: dict[str, str] = {}

    async def check(self, log: Sequence[Entry], published: Tournament) -> list[str]:
        faults, runs = [], [run for entry in log for run in entry.runs.values()]
        places = {run: place for place, run in enumerate(runs)}
        names, settings = _names(published), published.settings
        for entry in log:
            settings = entry.settings or settings
            for player, run in entry.runs.items():
                self._on_progress(places[run] + 1, len(runs))
                try:
                    if run not in self.results:
                        coming = runs[places[run] : places[run] + MOST_REPLAYS_ASKED]
                        self._take(await self._fetch(published.code, coming), entry, player, settings)
                except Refusal as refusal:
                    if is_passing(refusal):
                        raise
                    if refusal.code == "still_open" and published.racing and published.state != "finished":
                        break
                    faults.append(replay_fault(names.get(player, player), run, refusal))
        return faults

    async def _fetch(self, code: str, coming: list[str]) -> Replay:
        """The first of these runs. One that a batch lacks is asked for alone, so that the server says why."""
        if coming[0] not in self._files:
            with suppress(Refusal):
                self._files = await self._api.tournament_replays(code, coming)
        return signed_by(self.key, self._files.pop(coming[0], "") or await self._api.replay_text(coming[0]))

    def _take(self, replay: Replay, start: Entry, player: str, settings: TournamentSettings) -> None:
        named = (start.runs[player], player, start.contest, start.game)
        if (replay.run, replay.player.id, replay.contest, replay.game) != named:
            raise Refusal.of("false_result.another_run")
        if self.deals.setdefault(replay.contest, (replay.deal, replay.seed)) != (replay.deal, replay.seed):
            raise Refusal.of("false_result.another_deal")
        same_terms = (replay.settings, replay.rules) == (settings.race, start.version)
        if not same_terms or (replay.seed is None and not settings.numbered):
            raise Refusal.of("false_result.other_terms")
        self.results[replay.run] = result_of(replay.outcome, replay.check(replay.played()))
        self.names[player] = replay.player.name


async def _audit(api: Api, published: Tournament, replays: _Replays) -> TournamentAudit:
    signed, log = (await api.tournament_log(published.code)).entries, []
    try:
        log = read_log(published.code, signed, replays.key)
        faults = list(_log_faults(log, published))
    except (Refusal, ValidationError) as error:
        fault = describe(error) if isinstance(error, ValidationError) else error.nested
        faults = [Sentence.of("audit.log", fault=fault)]
    faults = faults or await replays.check(log, published)
    faults = faults or list(_table_faults(log, replays, published))
    return TournamentAudit(
        code=published.code,
        name=published.name,
        finished=published.state == "finished",
        key=replays.key,
        entries=len(signed),
        last_signature=signed[-1]["signature"] if log else None,
        runs=len(replays.results),
        rulings=sum(entry.action not in _NOT_RULINGS for entry in log),
        faults=faults,
    )


def _log_faults(log: Sequence[Entry], published: Tournament) -> Iterator[str]:
    if not log or log[0].action != "created" or not log[0].settings:
        yield Sentence.of("audit.no_creation")
        return
    if len(log) != published.log_length:
        yield Sentence.of("audit.log_length", right=published.log_length, count=len(log))
    ends = _last_change(log).action == "finished"
    if ends and published.state != "finished":
        yield Sentence.of("audit.over", state=published.state)
    if not ends and published.state == "finished":
        yield Sentence.of("audit.not_over")
    if Scoresheet(log).settings != published.settings:
        yield Sentence.of("audit.settings")
    shown = [
        (it.number, it.action, it.by and it.by.id, it.player and it.player.id, it.round, it.run, _published_reason(it))
        for it in published.rulings
    ]
    made = [
        (it.number, it.action, it.by, it.player, it.round, it.run, _published_reason(it))
        for it in log
        if it.action not in _NOT_RULINGS
    ]
    if shown != made[-len(shown) :]:
        yield Sentence.of("audit.rulings")
    if len({entry.version for entry in dropwhile(lambda it: it.action not in _STARTS, log)}) > 1:
        yield Sentence.of("audit.rules_changed")
    yield from _usurpations(log)


def _published_reason(ruling: Entry | Ruling) -> str | None:
    """That for a hold or a strike is shown only to some, and is not signed."""
    return None if ruling.action in STRIKES else ruling.reason


def _usurpations(log: Sequence[Entry]) -> Iterator[str]:
    organisers = set(log[0].players)
    for entry in log:
        if entry.by not in organisers if entry.by else entry.action not in _THE_SERVERS | _CHANGE_ORGANISERS:
            yield Sentence.of(
                "audit.not_organiser",
                number=entry.number,
                action=entry.action,
            )
        if entry.action in ("add_organiser", "hand_over"):
            organisers.add(entry.player or "")
        if entry.action in ("drop_organiser", "hand_over"):
            organisers.discard((entry.by if entry.action == "hand_over" else entry.player) or "")


def _table_faults(log: Sequence[Entry], replays: _Replays, published: Tournament) -> Iterator[str]:
    sheet, names = Scoresheet(log), _names(published) | replays.names
    shown = [row.player for row in published.standings]
    raced = dict.fromkeys(player for entry in log if entry.action in _STARTS for player in entry.players)
    players = _last_change(log).players if published.state == "finished" else list(dict.fromkeys(shown))
    for player in dict.fromkeys([*players, *raced]):
        if player in sheet.removed and player in shown:
            yield Sentence.of("audit.removed", name=names.get(player, player))
        elif player not in sheet.removed and player not in shown:
            yield Sentence.of("audit.missing", name=names.get(player, player))
    if not len(set(shown)) == len(shown) == published.entrants:
        yield Sentence.of("audit.entrants", count=published.entrants)
    if sheet.rules > 1 and sheet.rounds and sheet.seeded is not None:
        deal, seed = replays.deals.get(sheet.rounds[max(sheet.rounds)].entry.contest or "", (None, None))
        if sheet.lot != str(seed or deal):
            yield Sentence.of("audit.lot")
    table = sheet.table(players, replays.results)
    yield from _row_faults(table, published, names)
    yield from _bracket_faults(table, published)


def _row_faults(table: Table, published: Tournament, names: Mapping[str, str]) -> Iterator[str]:
    places = table.places(finished=published.state == "finished")
    right = {line.player: replace(line, scores=line.scores[-MOST_SCORES_SHOWN:]) for line in table.lines}
    for row in published.standings:
        if row.player not in right:
            yield Sentence.of("audit.not_in_log", name=row.name)
            continue
        rank, line = places[row.player], right[row.player]
        if row.name != names[row.player]:
            yield Sentence.of("audit.names", name=row.name, other=names[row.player])
        if row.rank != rank:
            yield Sentence.of(
                "audit.rank",
                name=row.name,
                rank=row.rank or "–",
                right=rank or "–",
            )
        for field in _FIGURES:
            if (shown := getattr(row, field)) != (given := getattr(line, field)):
                yield Sentence.of(
                    "audit.figure",
                    name=row.name,
                    figure=Sentence.of(f"figure.{field}"),
                    shown=shown,
                    right=given,
                )
    if (ranks := [row.rank or math.inf for row in published.standings]) != sorted(ranks):
        yield Sentence.of("audit.order")


def _bracket_faults(table: Table, published: Tournament) -> Iterator[str]:
    before = published.settings.series_rounds
    right = {(before + it.round, it.slot): (list(it.players), it.wins, it.winner) for it in table.matches}
    shown = {
        (it.round, it.slot): ([player.id if player else None for player in it.players], it.wins, it.winner)
        for it in published.bracket
    }
    for number, slot in sorted(right.keys() | shown.keys()):
        if right.get((number, slot)) != shown.get((number, slot)):
            yield Sentence.of(
                "audit.bracket",
                match=slot + 1,
                round=number,
            )


def _last_change(log: Sequence[Entry]) -> Entry:
    return next(entry for entry in reversed(log) if entry.action in _CHANGE_THE_TABLE)


def _names(published: Tournament) -> dict[str, str]:
    return {row.player: row.name for row in published.standings}
