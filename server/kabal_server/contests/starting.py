"""How contests and runs begin."""

from dataclasses import asdict
from typing import Any, Final

from kabal_engine import Game, Refusal, Undo
from kabal_protocol.parts import Kind, Settings
from kabal_server.core.events import RunStarted
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Act
from kabal_server.deals.dealer import Secret

from .contest import Contest, Run
from .lifecycle import end_run
from .repo import contest_by_id, live_run_of

PRACTICE_LIMIT_MS: Final = 24 * 3_600_000


async def start_practice(act: Act, player_id: str, game: Game, deal: int | Secret | None, undo: Undo) -> str:
    await check_free(act, player_id)
    deal = deal or await act.dealer.deal(act, game, "casual", [player_id])
    contest = await open_contest(act, "practice", game, deal, Settings(undo=undo, limit_ms=PRACTICE_LIMIT_MS))
    return await start_run(act, contest, player_id, act.now)


async def open_contest(
    act: Act, kind: Kind, game: Game, deal: int | Secret, settings: Settings, **terms: Any
) -> Contest:
    contest = Contest(
        id=new_id(act.wall),
        kind=kind,
        game=game.id,
        deal=deal if isinstance(deal, int) else None,
        seed=None if isinstance(deal, int) else deal.seed,
        line=None if isinstance(deal, int) else deal.line,
        created_wall=act.wall,
        **terms,
        **dict(settings),
    )
    await act.db.insert("contests", **asdict(contest))
    return contest


async def start_run(act: Act, contest: Contest, player_id: str, starts_at: int) -> str:
    await act.db.lock(player_id)
    if practice := await check_free(act, player_id):
        await end_run(act, practice.id, "abandoned")
    run_id = new_id(act.wall)
    await act.db.run(
        """INSERT INTO runs (id, contest_id, player_id, epoch, created_wall, starts_at, limit_at, due_at, day)
        VALUES (:id, :contest, :player, (SELECT epoch FROM players WHERE id = :player),
                :wall, :at, :limit, :limit, :day)""",
        id=run_id,
        contest=contest.id,
        player=player_id,
        wall=act.wall,
        at=starts_at,
        day=contest.day,
        limit=starts_at + contest.limit_ms,
    )
    act.events.append(RunStarted(player_id, run_id, contest.kind))
    return run_id


async def check_free(act: Act, player_id: str) -> Run | None:
    """Refuse a player who has a live run, unless it is practice, which gives way and is returned."""
    run = await live_run_of(act.db, player_id)
    if run and (kind := (await contest_by_id(act.db, run.contest_id)).kind) != "practice":
        raise Refusal("run_in_progress", f"You are in the middle of a {kind}. Finish or resign it first.")
    return run
