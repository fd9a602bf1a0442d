"""The SQL of moderators, the log, cases and notices."""

import json
from collections.abc import Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from kabal_protocol.moderation.parts import Case, CaseOutcome, LoggedAction, NoticeKind
from kabal_protocol.parts import Player
from kabal_protocol.tournaments.parts import TableEffect
from kabal_server.core.database import Db, Row

State: TypeAlias = dict[str, Any]
"""How the subject of a line of the log stands. It is empty once the subject's account has been deleted."""

_LINES: Final = """SELECT number, created_wall, action, by_id, player_id, run_id, reason, subject, subject_key,
    state_before, state_after, reverses FROM moderation_log"""
_CASES: Final = """SELECT cases.id AS case_id, cases.kind, cases.created_wall AS time, cases.run_id AS run, cases.topic,
        cases.text, cases.outcome, cases.by_id, sender.name AS by_name, sender.bot AS by_bot,
        cases.player_id, accused.name, accused.bot
    FROM cases JOIN players sender ON sender.id = cases.by_id JOIN players accused ON accused.id = cases.player_id"""


class Line(NamedTuple):
    number: int
    created_wall: int
    action: LoggedAction
    by_id: str | None
    player_id: str | None
    run_id: str | None
    reason: str | None
    subject: str
    subject_key: str
    state_before: State
    state_after: State
    reverses: int | None
    table: TableEffect | None = None
    """What a ruling on a run did to its tournament. That has a log of its own, so this is not stored."""


def _line(state_before: str, state_after: str, **columns: Any) -> Line:
    return Line(state_before=json.loads(state_before), state_after=json.loads(state_after), **columns)


def _case(case_id: str, by_id: str, by_name: str, by_bot: bool, player_id: str, **columns: Any) -> Case:
    sender, accused = Player(id=by_id, name=by_name, bot=by_bot), Player(id=player_id, **columns)
    return Case(case=case_id, by=sender, player=accused, **columns)


async def has_role(db: Db, player_id: str) -> bool:
    return await db.exists("SELECT 1 FROM players WHERE id = :id AND moderator", id=player_id)


async def moderators(db: Db) -> list[Player]:
    """Those who may act: a banned player keeps the role, but cannot use it."""
    return await db.rows(Player, "SELECT id, name, bot FROM players WHERE moderator AND NOT banned ORDER BY id")


async def set_role(db: Db, player_id: str, *, moderator: bool) -> None:
    await db.run("UPDATE players SET moderator = :moderator WHERE id = :id", id=player_id, moderator=moderator)


async def is_house_bot(db: Db, player_id: str) -> bool:
    return await db.exists("SELECT 1 FROM players WHERE id = :id AND house IS NOT NULL", id=player_id)


async def next_number(db: Db) -> int:
    return int(await db.value("SELECT coalesce(max(number), 0) + 1 FROM moderation_log"))


async def add_line(db: Db, line: Line) -> None:
    states = {"state_before": json.dumps(line.state_before), "state_after": json.dumps(line.state_after)}
    await db.insert("moderation_log", **{name: it for name, it in line._asdict().items() if name != "table"} | states)


async def line_by_number(db: Db, number: int) -> Line | None:
    return await db.row(_line, f"{_LINES} WHERE number = :number", number=number)


async def latest_about(db: Db, subject: str, key: str) -> int | None:
    latest = "SELECT max(number) FROM moderation_log WHERE subject = :subject AND subject_key = :key"
    number: int | None = await db.value(latest, subject=subject, key=key)
    return number


async def overtaken_among(db: Db, numbers: list[int]) -> list[int]:
    return await db.column(
        """SELECT number FROM moderation_log line WHERE number IN :numbers AND EXISTS (
            SELECT 1 FROM moderation_log later WHERE later.subject = line.subject
            AND later.subject_key = line.subject_key AND later.number > line.number)""",
        numbers=numbers,
    )


async def lines_before(db: Db, number: int, most: int) -> list[Line]:
    return await db.rows(_line, f"{_LINES} WHERE number < :top ORDER BY number DESC LIMIT :most", top=number, most=most)


async def lines_about(db: Db, player_id: str, most: int, run_id: str | None = None) -> list[Line]:
    return await db.rows(
        _line,
        f"{_LINES} WHERE player_id = :id {'AND run_id = :run' if run_id else ''} ORDER BY number DESC LIMIT :most",
        id=player_id,
        run=run_id,
        most=most,
    )


async def add_case(db: Db, case: Case, by_id: str) -> None:
    await db.insert(
        "cases",
        id=case.case,
        kind=case.kind,
        created_wall=case.time,
        by_id=by_id,
        player_id=case.player.id,
        run_id=case.run,
        topic=case.topic,
        text=case.text,
    )


async def case_by_id(db: Db, case_id: str) -> Case | None:
    return await db.row(_case, f"{_CASES} WHERE cases.id = :id", id=case_id)


async def cases_from(db: Db, player_id: str) -> list[Case]:
    return await db.rows(_case, f"{_CASES} WHERE cases.by_id = :id ORDER BY cases.id DESC", id=player_id)


async def cases_about(db: Db, player_id: str, most: int, run_id: str | None = None) -> list[Case]:
    """Those that wait come first."""
    return await db.rows(
        _case,
        f"""{_CASES} WHERE cases.player_id = :id {"AND cases.run_id = :run" if run_id else ""}
        ORDER BY cases.outcome IS NOT NULL, cases.kind, cases.id DESC LIMIT :most""",
        id=player_id,
        run=run_id,
        most=most,
    )


async def open_cases(db: Db, tournament: str | None, most: int) -> list[Case]:
    """Appeals before reports. Their senders take turns, oldest first, and those who are banned come last."""
    within = """AND cases.run_id IN (SELECT runs.id FROM contests JOIN runs ON runs.contest_id = contests.id
        WHERE contests.code = :code)"""
    return await db.rows(
        _case,
        f"""{_CASES} WHERE cases.outcome IS NULL {within if tournament else ""}
        ORDER BY cases.kind, sender.banned, row_number() OVER (PARTITION BY cases.by_id, cases.kind ORDER BY cases.id),
            cases.id LIMIT :most""",
        code=tournament,
        most=most,
    )


async def close_case(db: Db, case_id: str, outcome: CaseOutcome, number: int) -> None:
    closed = "UPDATE cases SET outcome = :outcome, closed_by = :number WHERE id = :id"
    await db.run(closed, id=case_id, outcome=outcome, number=number)


async def reopen_cases(db: Db, player_id: str, number: int) -> None:
    """Those that this line of the log closed."""
    reopened = "UPDATE cases SET outcome = NULL, closed_by = NULL WHERE player_id = :id AND closed_by = :number"
    await db.run(reopened, id=player_id, number=number)


async def forget_old_cases(db: Db, before_id: str) -> None:
    await db.run("DELETE FROM cases WHERE id < :id AND kind = 'report' AND outcome IS NOT NULL", id=before_id)


async def add_notices(
    db: Db, players: list[str], kind: NoticeKind, params: str, wall: int, waits_for: str | None, kept: int
) -> None:
    """The players must be locked. Those who are deleted get none."""
    await db.run(
        """INSERT INTO notices (player_id, number, kind, created_wall, params, waits_for)
        SELECT id, (SELECT coalesce(max(number), 0) + 1 FROM notices WHERE player_id = players.id),
            :kind, :wall, :params, :waits_for FROM players WHERE id IN :players AND NOT deleted""",
        players=players,
        kind=kind,
        wall=wall,
        params=params,
        waits_for=waits_for,
    )
    await db.run(
        """DELETE FROM notices WHERE player_id IN :players
        AND number + :kept <= (SELECT max(number) FROM notices own WHERE own.player_id = notices.player_id)""",
        players=players,
        kept=kept,
    )


async def notices_of(db: Db, player_id: str, *, only_unread: bool) -> Sequence[Row]:
    return await db.all(
        f"""SELECT number, kind, created_wall AS time, params, seen AS read FROM notices
        WHERE player_id = :id AND waits_for IS NULL {"AND NOT seen" if only_unread else ""} ORDER BY number""",
        id=player_id,
    )


async def mark_seen(db: Db, player_id: str, numbers: list[int]) -> None:
    seen = "UPDATE notices SET seen = TRUE WHERE player_id = :id AND number IN :numbers AND waits_for IS NULL"
    await db.run(seen, id=player_id, numbers=numbers)


_READY: Final = """NOT announced AND NOT EXISTS
    (SELECT 1 FROM recounts WHERE recounts.game = notices.waits_for AND recounts.done < recounts.wanted)"""


async def players_to_notify(db: Db, most: int) -> list[str]:
    return await db.column(f"SELECT DISTINCT player_id FROM notices WHERE {_READY} LIMIT :most", most=most)


async def mark_announced(db: Db, player_id: str) -> bool:
    """False if another node has done so."""
    return await db.exists(
        f"UPDATE notices SET announced = TRUE, waits_for = NULL WHERE player_id = :id AND {_READY} RETURNING number",
        id=player_id,
    )


async def erase(db: Db, player_id: str) -> None:
    """Their runs, their bans and others' reports stay, with the rulings on those, so that leaving is no way out.

    Of the other lines of the log there remains who did what kind of thing, and when.
    """
    await db.run("DELETE FROM cases WHERE by_id = :id", id=player_id)
    await db.run("DELETE FROM notices WHERE player_id = :id", id=player_id)
    await set_role(db, player_id, moderator=False)
    await db.run(
        """UPDATE moderation_log SET reason = NULL, state_before = :nothing, state_after = :nothing
        WHERE player_id = :id AND subject NOT IN ('run', 'ban')
            AND subject_key NOT IN (SELECT id FROM cases WHERE player_id = :id)""",
        id=player_id,
        nothing="{}",
    )
