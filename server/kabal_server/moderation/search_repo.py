"""The SQL with which moderators find runs, players and rooms."""

import re
from collections.abc import Sequence
from typing import Any, Final

from kabal_protocol.moderation.parts import Account, Ban, RunSummary
from kabal_protocol.parts import Player
from kabal_server.accounts.names import name_keys
from kabal_server.contests.kind import Kinds
from kabal_server.contests.repo import FINISH_COLUMNS
from kabal_server.core.database import Db, Row

_RUNS: Final = f"""SELECT {FINISH_COLUMNS}, contests.game, contests.kind, runs.created_wall AS started,
        coalesce(evidence.suspicion, 0) AS suspicion
    FROM runs JOIN players ON players.id = runs.player_id JOIN contests ON contests.id = runs.contest_id
    LEFT JOIN evidence ON evidence.run_id = runs.id WHERE runs.outcome IS NOT NULL"""
_LATEST_OWN: Final = "runs.player_id = :id ORDER BY runs.id DESC LIMIT :most"
_ACCOUNTS: Final = """SELECT players.id, players.name, players.bot, players.created_wall AS created,
        players.node IS NOT NULL AS online, players.banned, players.ban_until_wall AS until,
        players.ban_reason AS reason, players.moderator, players.name_locked, players.deleted,
        (SELECT name FROM former_names WHERE player_id = players.id) AS former_name
    FROM players"""
NAMED: Final = "(players.name_key LIKE :like ESCAPE '!' OR players.id = :id)"


class FoundRun(RunSummary):
    suspicion: int
    """A message that holds it as a `RunSummary` leaves this out."""


async def _runs(db: Db, kinds: Kinds, condition: str, /, **values: Any) -> list[FoundRun]:
    def found(kind: str, **run: Any) -> FoundRun:
        return FoundRun(kind=kinds.named(kind).shown_as, **run)

    return await db.rows(found, f"{_RUNS} AND {condition}", **values)


def _account(banned: bool, until: int | None, reason: str | None, **columns: Any) -> Account:
    return Account(ban=Ban(until=until, reason=reason) if banned else None, **columns)


def containing(text: str) -> str:
    return "%" + re.sub("([!%_])", r"!\1", text) + "%"


def naming(text: str) -> dict[str, str]:
    return {"like": containing(name_keys(text).name_key), "id": text.strip()}


async def ended_runs(db: Db, kinds: Kinds, run_ids: list[str]) -> list[FoundRun]:
    return await _runs(db, kinds, "runs.id IN :ids", ids=run_ids)


async def held_runs(db: Db, kinds: Kinds, tournament: str | None, most: int) -> list[FoundRun]:
    return await _most_suspicious(db, kinds, "runs.status = 'held'", tournament, most=most)


async def doubtful_wins(
    db: Db, kinds: Kinds, tournament: str | None, first_id: str, least_suspicion: int, most: int
) -> list[FoundRun]:
    """People's wins that count, and on which nobody has ruled."""
    doubtful = """evidence.run_id >= :first AND evidence.suspicion >= :least AND runs.status = 'ok'
        AND runs.outcome = 'won' AND NOT players.bot
        AND NOT EXISTS (SELECT 1 FROM moderation_log WHERE subject = 'run' AND subject_key = runs.id)"""
    return await _most_suspicious(db, kinds, doubtful, tournament, first=first_id, least=least_suspicion, most=most)


async def _most_suspicious(db: Db, kinds: Kinds, condition: str, code: str | None, **values: Any) -> list[FoundRun]:
    condition += " AND contests.code = :code" if code else ""
    return await _runs(db, kinds, f"{condition} ORDER BY suspicion DESC, runs.id LIMIT :most", code=code, **values)


async def public_runs_of(db: Db, kinds: Kinds, player_id: str, most: int) -> list[FoundRun]:
    public = kinds.names(lambda kind: kind.public)
    return await _runs(db, kinds, f"contests.kind IN :kinds AND {_LATEST_OWN}", id=player_id, kinds=public, most=most)


async def disputed_runs_of(db: Db, kinds: Kinds, player_id: str, most: int) -> list[FoundRun]:
    return await _runs(db, kinds, f"runs.status <> 'ok' AND {_LATEST_OWN}", id=player_id, most=most)


async def players_by_id(db: Db, player_ids: list[str]) -> dict[str, Player]:
    """Deleted ones too."""
    listed = "SELECT id, name, bot FROM players WHERE id IN :ids"
    return {player.id: player for player in await db.rows(Player, listed, ids=player_ids)}


async def account_of(db: Db, player_id: str) -> Account:
    return await db.only(_account, f"{_ACCOUNTS} WHERE players.id = :id", id=player_id)


async def accounts_named(db: Db, text: str, most: int, *, only_banned: bool) -> list[Account]:
    """An exact match comes first."""
    return await db.rows(
        _account,
        f"""{_ACCOUNTS} WHERE NOT players.deleted AND {NAMED} {"AND players.banned" if only_banned else ""}
        ORDER BY {"players.name_key <> :key," if text else ""} players.id DESC LIMIT :most""",
        key=name_keys(text).name_key,
        most=most,
        **naming(text),
    )


async def rooms_named(db: Db, code: str, text: str, most: int) -> Sequence[Row]:
    return await db.all(
        f"""SELECT rooms.code, rooms.game, contests.id IS NOT NULL AND contests.closed_wall IS NULL AS racing
        FROM rooms LEFT JOIN contests ON contests.id = rooms.contest_id
        WHERE rooms.code = :code OR EXISTS (SELECT 1 FROM seats JOIN players ON players.id = seats.player_id
            WHERE seats.code = rooms.code AND {NAMED})
        ORDER BY rooms.touched_at DESC LIMIT :most""",
        code=code,
        most=most,
        **naming(text),
    )
