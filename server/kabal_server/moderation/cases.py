"""What players may ask of the moderators, which is appeals and reports, and how those are closed."""

from typing import Final

from kabal_engine import GAMES, Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.codes import bare_code
from kabal_protocol.moderation.messages import CaseFiled
from kabal_protocol.moderation.parts import Case, CaseOutcome
from kabal_protocol.moderation.requests import Appeal, Report
from kabal_protocol.parts import Player
from kabal_server.accounts.names import clean_line
from kabal_server.accounts.players import find_player
from kabal_server.contests.repo import contest_by_id, run_by_id
from kabal_server.contests.views import own_run
from kabal_server.core.database import Db
from kabal_server.core.days import DAY_MS, day_of
from kabal_server.core.ids import new_id
from kabal_server.core.transaction import Transaction

from . import repo
from .notices import notify

MOST_WAITING: Final = 20
MOST_A_DAY: Final = 10
"""Each of these counts a player's appeals and their reports apart, so that reporting never costs an appeal."""
REPORTS_KEPT_MS: Final = 180 * DAY_MS


async def appeal(tx: Transaction, player_id: str, request: Appeal) -> CaseFiled:
    run = await own_run(tx.db, player_id, bare_code(request.run).lower())
    if run.status == "ok":
        raise Refusal.of("bad_moderation.counts")
    sent = await repo.cases_from(tx.db, player_id)
    if earlier := appeal_that_stands(sent, run.id):
        raise Refusal.of("bad_moderation.appeal_rejected" if earlier.outcome else "bad_moderation.appeal_waits")
    player = await find_player(tx.db, player_id)
    return await _file(tx, request, sent, player, player, run.id)


async def report(tx: Transaction, player_id: str, request: Report) -> CaseFiled:
    accused = await other_player(tx.db, player_id, request.player)
    await tx.db.lock(accused.id)
    run_id = bare_code(request.run).lower() if request.run else None
    if run_id and not ((run := await run_by_id(tx.db, run_id)) and run.player_id == accused.id and run.outcome):
        raise Refusal.of("bad_moderation.not_their_run", name=accused.name, run=quoted(run_id))
    if request.topic == "other" and not clean_line(request.text):
        raise Refusal.of("bad_moderation.say_what")
    sent = await repo.cases_from(tx.db, player_id)
    if any((it.player.id, it.run, it.topic, it.outcome) == (accused.id, run_id, request.topic, None) for it in sent):
        raise Refusal.of("bad_moderation.reported")
    return await _file(tx, request, sent, await find_player(tx.db, player_id), accused, run_id)


async def other_player(db: Db, player_id: str, named: str) -> Player:
    if (other := await find_player(db, named)).id == player_id:
        raise Refusal.of("bad_moderation.yourself")
    return other


def appeal_that_stands(sent: list[Case], run_id: str) -> Case | None:
    """One that was upheld does not: a run that is struck after its release may be appealed again."""
    return next((it for it in sent if (it.kind, it.run) == ("appeal", run_id) and it.outcome != "upheld"), None)


async def is_moderated(db: Db, player_id: str) -> bool:
    """Whether there is a moderator who may rule on this player."""
    return any(moderator.id != player_id for moderator in await repo.moderators(db))


async def close(tx: Transaction, case: Case, outcome: CaseOutcome, line: repo.Line) -> None:
    """Tells its sender, but for an appeal that is upheld: the news of the release says that."""
    await repo.close_case(tx.db, case.case, outcome, line.number)
    if case.kind == "report" and case.by:
        kind: Final = "report_upheld" if outcome == "upheld" else "report_rejected"
        await notify(tx, case.by.id, kind, case=case.case, date=day_of(case.time))
    elif outcome == "rejected" and case.run:
        await notify(tx, case.player.id, "appeal_rejected", reason=line.reason, **await about_run(tx.db, case.run))


async def about_run(db: Db, run_id: str) -> dict[str, str]:
    """The values with which a notice names a run."""
    run = await run_by_id(db, run_id)
    assert run
    contest = await contest_by_id(db, run.contest_id)
    return {"run": run.id, "game": GAMES[contest.game].title, "date": day_of(run.created_wall)}


async def _file(
    tx: Transaction, request: Appeal | Report, sent: list[Case], sender: Player, accused: Player, run: str | None
) -> CaseFiled:
    alike = [it for it in sent if it.kind == request.type]
    if sum(it.outcome is None for it in alike) >= MOST_WAITING:
        raise Refusal.of("server_full.cases", most=MOST_WAITING)
    if sum(it.time > tx.wall - DAY_MS for it in alike) >= MOST_A_DAY:
        raise Refusal.of("server_full.cases_today", most=MOST_A_DAY)
    case = Case(
        case=new_id(tx.wall),
        kind=request.type,
        time=tx.wall,
        by=sender,
        player=accused,
        run=run,
        topic=request.topic if isinstance(request, Report) else None,
        text=clean_line(request.text),
        outcome=None,
    )
    await repo.add_case(tx.db, case, sender.id)
    return CaseFiled(case=case, moderated=await is_moderated(tx.db, accused.id))
