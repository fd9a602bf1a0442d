"""Checking a closed daily's published board against its signed replays."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from kabal_engine import Refusal, Score, ranked
from kabal_engine.wording import Sentence
from kabal_protocol.listings import BoardEntry
from kabal_protocol.messages import DailyRuns
from kabal_protocol.parts import Finish
from kabal_protocol.replay import Replay, read_replay

from .api import PASSING_FAULTS, Api, every_page


@dataclass(frozen=True)
class LeftOff:
    run: str
    name: str
    status: str
    """`held`, `struck` or `bot`."""
    reason: str | None


@dataclass(frozen=True)
class Audit:
    game: str
    date: str
    key: str
    runs: int
    left_off: list[LeftOff]
    faults: list[str]
    """Empty if the board is what the replays give."""


async def audit_daily(
    api: Api,
    game: str,
    date: str | None = None,
    *,
    key: str | None = None,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Audit:
    """Yesterday's by default. Without `key`, the one that the server publishes is trusted."""
    date = date or str(datetime.date.fromisoformat((await api.dailies()).date) - datetime.timedelta(1))
    daily, key = await every_page(partial(api.daily_runs, game, date), "runs"), key or await api.key()
    faults: list[str] = []
    scored: list[tuple[Replay, Score]] = []
    for done, run in enumerate(daily.runs):
        on_progress(done, len(daily.runs))
        try:
            replay, score = await _checked(api, daily, run, key)
        except Refusal as refusal:
            if refusal.code in PASSING_FAULTS:
                raise
            faults.append(replay_fault(run.name, run.run, refusal))
            continue
        if run.status == "ok" and not replay.player.bot:
            scored.append((replay, score))
    attempts = Counter(replay.player.id for replay, _ in scored)
    faults += [
        Sentence.of("audit.many_runs", player=player, count=count) for player, count in attempts.items() if count > 1
    ]
    board = await every_page(partial(api.leaderboard, daily.game, "daily", date=daily.date, limit=1000), "entries")
    faults += _differences(scored, board.entries)
    left_off = [
        LeftOff(it.run, it.name, "bot" if it.bot else it.status, it.reason)
        for it in daily.runs
        if it.bot or it.status != "ok"
    ]
    return Audit(daily.game, date, key, len(daily.runs), left_off, faults)


def replay_fault(name: str, run: str, refusal: Refusal) -> str:
    return Sentence.of("audit.replay", name=name, run=run, fault=refusal.nested)


def signed_by(key: str, text: str) -> Replay:
    replay, signer = read_replay(text)
    if signer != key:
        raise Refusal.of("wrong_key.another", key=signer)
    return replay


async def _checked(api: Api, daily: DailyRuns, run: Finish, key: str) -> tuple[Replay, Score]:
    replay = signed_by(key, await api.replay_text(run.run))
    began = datetime.datetime.fromtimestamp(replay.started / 1000, datetime.UTC).date().isoformat()
    expected = (run.run, run.player, daily.contest, daily.game, daily.seed, daily.date)
    if (replay.run, replay.player.id, replay.contest, replay.game, replay.seed, began) != expected:
        raise Refusal.of("false_result.another_run")
    return replay, replay.check(replay.played())


def _differences(scored: list[tuple[Replay, Score]], board: list[BoardEntry]) -> Iterator[str]:
    published = {entry.run: entry for entry in board}
    for rank, (replay, score) in ranked(scored, lambda pair: pair[1]):
        right = (rank, replay.player.id, replay.foundation, replay.foundation_ms, score.moves)
        if (entry := published.pop(replay.run, None)) is None:
            yield Sentence.of("audit.not_on_board", name=replay.player.name, rank=rank)
        elif (entry.rank, entry.player, entry.foundation, entry.ms, entry.moves) != right:
            yield Sentence.of(
                "audit.board_differs",
                name=entry.name,
                rank=entry.rank,
                cards=entry.foundation,
                ms=entry.ms,
                right_rank=rank,
                right_cards=replay.foundation,
                right_ms=replay.foundation_ms,
            )
    for entry in published.values():
        yield Sentence.of("audit.no_run", name=entry.name)
    if len({entry.run for entry in board}) < len(board):
        yield Sentence.of("audit.run_twice")
