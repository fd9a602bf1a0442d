"""The things that moderation changes. Each can be read as a plain state, and put into any state with all that follows.

An action puts a subject into a new state, and its reversal puts it back into the one that the log has kept.
"""

from collections.abc import Awaitable, Callable
from typing import Final, NamedTuple, cast

from kabal_engine.wording import Sentence
from kabal_protocol.moderation.parts import Ban, Case, CaseOutcome, NoticeKind
from kabal_server.accounts import restrictions_repo as restrictions
from kabal_server.accounts.players import find_player, rename
from kabal_server.contests import repo as contests_repo
from kabal_server.contests.contest import Contest
from kabal_server.contests.lifecycle import store_ranks
from kabal_server.core.database import Db
from kabal_server.core.transaction import Transaction
from kabal_server.rankings.entries import refresh_player
from kabal_server.rankings.rating import counts
from kabal_server.rankings.repo import rated_runs_in, want_recount
from kabal_server.tournaments import closures_repo
from kabal_server.tournaments.repo import unfinished_in_club

from . import cases, groups_repo, repo
from .notices import notify
from .repo import Line, State

_MOST_CLOSED: Final = 200
"""By one action. Any more stay in the queue for the next."""


class Subject(NamedTuple):
    read: Callable[[Db, str], Awaitable[State]]
    put: Callable[[Transaction, Line], Awaitable[None]]
    """Into the line's `state_after`."""


async def _read_run(db: Db, run_id: str) -> State:
    finish = await contests_repo.finish_of(db, run_id)
    return {"status": finish.status, "reason": finish.reason}


async def _put_run(tx: Transaction, line: Line) -> None:
    db, run_id, status = tx.db, line.subject_key, line.state_after["status"]
    _, player_id, contest_id = await contests_repo.owners_of(db, run_id)
    await db.lock(contest_id)
    contest = await contests_repo.contest_by_id(db, contest_id)
    was_rated = await _is_rated(db, contest)
    await contests_repo.set_status(db, run_id, status, line.state_after["reason"])
    await refresh_player(db, player_id)
    if await contests_repo.has_stored_ranks(db, contest.id):
        await store_ranks(db, contest.id)
    if await _is_rated(db, contest) != was_rated:
        await _rate_again(tx, contest, run_id, counts_now=not was_rated)

    waiting = [] if status == "held" else await _waiting(db, player_id, run_id)
    by_itself = line.action == "hold_ended"
    if by_itself:  # Nobody has looked at the reports, so they go on waiting.
        waiting = [case for case in waiting if case.kind == "appeal"]
    for case in waiting:
        outcome: CaseOutcome = "upheld" if (status == "ok") == (case.kind == "appeal") else "rejected"
        await cases.close(tx, case, outcome, line)
    told_already = status == "struck" and any(case.kind == "appeal" for case in waiting)
    if status != line.state_before["status"] and not told_already:
        kind: NoticeKind = "released" if status == "ok" else "held" if status == "held" else "struck"
        about = await cases.about_run(db, run_id)
        table, apart = line.table, None
        if table and table.effect not in ("follows", "already"):
            apart = Sentence.received(table.text, table.key, table.params).nested
        await notify(tx, player_id, kind, reason=line.reason, ruling=apart, by_itself=int(by_itself) or None, **about)


async def _is_rated(db: Db, contest: Contest) -> bool:
    return contest.rated and contest.closed and counts(await contests_repo.scored_runs_in(db, contest.id))


async def _rate_again(tx: Transaction, contest: Contest, run_id: str, *, counts_now: bool) -> None:
    """The work itself is long, and is done later by `rebuild_ratings`. The rival hears once it has been."""
    await want_recount(tx.db, contest.game, contest.turn or 0)
    (rival,) = (run for run in await rated_runs_in(tx.db, [contest.id]) if run.id != run_id)
    duel = await cases.about_run(tx.db, rival.id)
    if counts_now:
        await notify(tx, rival.player_id, "duel_counts", after_recount_of=contest.game, **duel)
    elif (points := (rival.change.rating_before or 0) - (rival.change.rating_after or 0)) > 0:
        await notify(tx, rival.player_id, "rating_returned", after_recount_of=contest.game, points=points, **duel)


async def _read_ban(db: Db, player_id: str) -> State:
    ban = await restrictions.ban_of(db, player_id)
    return {"banned": True, **dict(ban)} if ban else {"banned": False}


async def _put_ban(tx: Transaction, line: Line) -> None:
    """The server notices a ban within a second, and expels the player."""
    player_id, state = line.subject_key, line.state_after
    await restrictions.set_ban(tx.db, player_id, Ban(**state) if state["banned"] else None)
    await refresh_player(tx.db, player_id)
    if state["banned"]:
        # A report of a run goes on waiting, for the run still counts against its rivals.
        await _uphold(tx, line, lambda case: not case.run)


async def _read_name(db: Db, player_id: str) -> State:
    return {"name": (await find_player(db, player_id)).name, "locked": await restrictions.name_is_locked(db, player_id)}


async def _put_name(tx: Transaction, line: Line) -> None:
    player_id, name, locked = line.subject_key, line.state_after["name"], line.state_after["locked"]
    await restrictions.set_name_locked(tx.db, player_id, locked=locked)
    if name != line.state_before["name"]:
        await rename(tx.db, player_id, name)
        await notify(tx, player_id, "renamed", name=name, reason=line.reason)
    if locked:
        await _uphold(tx, line, lambda case: case.topic == "name")
    elif line.state_before["locked"]:
        await notify(tx, player_id, "name_unlocked")


async def _read_role(db: Db, player_id: str) -> State:
    return {"moderator": await repo.has_role(db, player_id)}


async def _put_role(tx: Transaction, line: Line) -> None:
    moderator = line.state_after["moderator"]
    await repo.set_role(tx.db, line.subject_key, moderator=moderator)
    await notify(tx, line.subject_key, "made_moderator" if moderator else "no_longer_moderator")


async def _read_case(db: Db, case_id: str) -> State:
    case = await repo.case_by_id(db, case_id)
    return {"kind": case.kind, "waiting": case.outcome is None} if case else {}


async def _put_case(tx: Transaction, line: Line) -> None:
    """A reversal reopens whatever its line closed, so there is only the closing to do."""
    if not line.state_after["waiting"] and (case := await repo.case_by_id(tx.db, line.subject_key)):
        await cases.close(tx, case, "rejected", line)


def _flag(name: str, read: Callable[[Db, str], Awaitable[bool]], write: Callable[..., Awaitable[None]]) -> Subject:
    """One whose state is a yes or a no, from which nothing follows. `write` takes it by that name."""

    async def state(db: Db, key: str) -> State:
        return {name: await read(db, key)}

    return Subject(state, lambda tx, line: write(tx.db, line.subject_key, **line.state_after))


async def _read_group(db: Db, code: str) -> State:
    group = await groups_repo.group_by_code(db, code)
    return {"name": group.name, "closed": await closures_repo.is_closed(db, code)} if group else {}


async def _put_group(tx: Transaction, line: Line) -> None:
    """A server carries it out. A club's unfinished tournaments are closed with it."""
    code, closed = line.subject_key, line.state_after["closed"]
    codes = [code, *(await unfinished_in_club(tx.db, code) if closed else [])]
    for each in codes:
        await closures_repo.set_closed(tx.db, each, line.reason, closed=closed)
    kind = cast(NoticeKind, f"{line.subject}_{'closed' if closed else 'reopened'}")
    people = await groups_repo.people_in(tx.db, codes)
    await notify(tx, people, kind, name=line.state_after["name"], code=code, reason=line.reason)


async def _waiting(db: Db, player_id: str, run_id: str | None = None) -> list[Case]:
    return [case for case in await repo.cases_about(db, player_id, _MOST_CLOSED, run_id) if case.outcome is None]


async def _uphold(tx: Transaction, line: Line, answered: Callable[[Case], bool]) -> None:
    for case in await _waiting(tx.db, line.subject_key):
        if case.kind == "report" and answered(case):
            await cases.close(tx, case, "upheld", line)


async def awaits_ruling(db: Db, player_id: str, run_id: str) -> bool:
    """Whether a ruling that leaves the run as it is would still take it out of the queue."""
    return await repo.latest_about(db, "run", run_id) is None or bool(await _waiting(db, player_id, run_id))


SUBJECTS: Final = {
    "run": Subject(_read_run, _put_run),
    "ban": Subject(_read_ban, _put_ban),
    "name": Subject(_read_name, _put_name),
    "role": Subject(_read_role, _put_role),
    "case": Subject(_read_case, _put_case),
    "tournament": Subject(_read_group, _put_group),
    "club": Subject(_read_group, _put_group),
    "word": _flag("barred", restrictions.is_barred, restrictions.set_barred),
    "invitation": _flag("withdrawn", restrictions.is_withdrawn, restrictions.set_withdrawn),
}
