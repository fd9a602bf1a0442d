"""The SQL of tournaments and their members."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from typing import Any, Final

from kabal_protocol.tournaments.formats.table import Line
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_protocol.tournaments.scoresheet import MOST_SCORES_SHOWN
from kabal_server.core.database import Db

from .tournament import Member, Progress, Tournament

_FIELDS: Final = [field.name for field in fields(Tournament)]
COLUMNS: Final = ", ".join(f"tournaments.{name}" for name in _FIELDS)
TOURNAMENTS: Final = f"SELECT {COLUMNS} FROM tournaments"
_SAVE: Final = ", ".join(f"{name} = :{name}" for name in [*_FIELDS, "listed", "starts_wall"] if name != "code")
_MEMBERS: Final = """
    SELECT members.player_id, players.name, players.bot, players.node IS NOT NULL AS connected, players.away_at,
        members.organiser, members.status, members.sitting_out, members.raced, members.ready_at, members.last_rival,
        members.points, members.wins, members.win_ms, members.stage, members.detail, members.played
    FROM tournament_members members JOIN players ON players.id = members.player_id WHERE members.tournament = :code"""
_INVOLVED: Final = "(members.organiser OR members.status IN ('entered', 'pending', 'invited'))"
IN_TABLE: Final = "(members.status = 'entered' OR (members.status IN ('withdrawn', 'pending') AND members.raced))"


def tournament_of(settings: str, deals: str, progress: str, **columns: Any) -> Tournament:
    return Tournament(
        settings=TournamentSettings.model_validate_json(settings),
        deals=json.loads(deals),
        progress=Progress.model_validate_json(progress),
        **columns,
    )


def _columns(tournament: Tournament) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in _FIELDS} | {
        "settings": tournament.settings.model_dump_json(),
        "deals": json.dumps(tournament.deals),
        "progress": tournament.progress.model_dump_json(),
        "short_of_deals": bool(tournament.short_of_deals),
        "stale": bool(tournament.stale),
        "listed": tournament.settings.listed,
        "starts_wall": tournament.settings.starts,
    }


async def add_tournament(db: Db, tournament: Tournament) -> None:
    await db.insert("tournaments", **_columns(tournament))


async def save_tournament(db: Db, tournament: Tournament) -> None:
    await db.run(f"UPDATE tournaments SET {_SAVE} WHERE code = :code", **_columns(tournament))


async def public_code(db: Db, either_code: str) -> str | None:
    code: str | None = await db.value(
        "SELECT code FROM tournaments WHERE code = :it OR join_code = :it", it=either_code
    )
    return code


async def tournament_by_code(db: Db, code: str) -> Tournament:
    """In a transaction that writes, this locks it."""
    await db.lock(f"tournament {code}")
    return await db.only(tournament_of, f"{TOURNAMENTS} WHERE code = :code", code=code)


async def set_due(db: Db, code: str, due_at: int | None) -> None:
    await db.run("UPDATE tournaments SET due_at = :at WHERE code = :code", code=code, at=due_at)


async def wake(db: Db, codes: list[str]) -> None:
    """Those of them that are running, and may be waiting for a player."""
    if codes:
        await db.run(
            "UPDATE tournaments SET due_at = :at WHERE code IN :codes AND state = 'running' AND due_at > 0",
            codes=codes,
            at=0,
        )


async def idle_tournaments(db: Db, since_wall: int) -> list[str]:
    return await db.column(
        """SELECT code FROM tournaments WHERE finished_wall IS NULL AND touched_wall < :since
        AND coalesce(starts_wall, 0) < :since""",
        since=since_wall,
    )


async def unfinished_codes_of(db: Db, player_id: str) -> list[str]:
    return await db.column(
        f"""SELECT tournaments.code FROM tournament_members members
        JOIN tournaments ON tournaments.code = members.tournament
        WHERE members.player_id = :player AND tournaments.finished_wall IS NULL AND {_INVOLVED}
        ORDER BY tournaments.id""",
        player=player_id,
    )


async def unfinished_in_club(db: Db, club: str) -> list[str]:
    unfinished = "SELECT code FROM tournaments WHERE club = :club AND finished_wall IS NULL ORDER BY id"
    return await db.column(unfinished, club=club)


async def banned_but_involved(db: Db, most: int) -> list[str]:
    """Those who still play in an unfinished tournament, or organise one."""
    # Subqueries by key, so that it goes through the banned alone.
    return await db.column(
        f"""SELECT id FROM players WHERE banned AND (SELECT count(*) FROM tournament_members members
            WHERE members.player_id = players.id AND {_INVOLVED}
            AND (SELECT finished_wall FROM tournaments WHERE code = members.tournament) IS NULL) > 0 LIMIT :most""",
        most=most,
    )


async def count_entrants(db: Db, code: str) -> int:
    return (await entrants_by_code(db, [code]))[code]


async def entrants_by_code(db: Db, codes: list[str]) -> Counter[str]:
    counted = f"""SELECT tournament, count(*) FROM tournament_members members
        WHERE tournament IN :codes AND {IN_TABLE} GROUP BY tournament"""
    return Counter({row[0]: row[1] for row in await db.tuples(counted, codes=codes)})


async def best_members(db: Db, code: str, most: int) -> list[Member]:
    """Enough to tell who leads, with no need to read the rest."""
    best = "played DESC, stage DESC, members.points DESC, members.wins DESC, win_ms, members.number"
    return await db.rows(Member, f"{_MEMBERS} AND {IN_TABLE} ORDER BY {best} LIMIT :most", code=code, most=most)


async def anyone_present(db: Db, code: str) -> bool:
    return await db.exists(
        f"{_MEMBERS} AND members.status = 'entered' AND NOT members.sitting_out AND players.node IS NOT NULL LIMIT 1",
        code=code,
    )


async def count_members(db: Db, code: str) -> int:
    return int(await db.value("SELECT count(*) FROM tournament_members WHERE tournament = :code", code=code))


async def members_of(db: Db, code: str) -> list[Member]:
    """In the order of their entry."""
    return await db.rows(Member, f"{_MEMBERS} ORDER BY members.number", code=code)


async def members_among(db: Db, code: str, players: Iterable[str]) -> dict[str, Member]:
    found = await db.rows(Member, f"{_MEMBERS} AND members.player_id IN :players", code=code, players=list(players))
    return {it.player_id: it for it in found}


async def organisers_of(db: Db, code: str) -> list[str]:
    organising = "SELECT player_id FROM tournament_members WHERE tournament = :code AND organiser ORDER BY number"
    return await db.column(organising, code=code)


async def member(db: Db, code: str, player_id: str) -> Member | None:
    return await db.row(Member, f"{_MEMBERS} AND members.player_id = :player", code=code, player=player_id)


async def ensure_member(db: Db, code: str, player_id: str) -> None:
    await db.run(
        """INSERT INTO tournament_members (tournament, player_id, number, ready_at, points, wins, win_ms, stage, detail)
        VALUES (:code, :player, (SELECT count(*) FROM tournament_members WHERE tournament = :code), 0, 0, 0, 0, 0, '[]')
        ON CONFLICT DO NOTHING""",
        code=code,
        player=player_id,
    )


async def update_members(db: Db, code: str, players: list[str], /, **columns: Any) -> None:
    await db.run(
        f"""UPDATE tournament_members SET {", ".join(f"{name} = :{name}" for name in columns)}
        WHERE tournament = :code AND player_id IN :players""",
        code=code,
        players=players,
        **columns,
    )


async def rest_members(db: Db, code: str, players: list[str], people_until: int, bots_until: int) -> None:
    await db.run(
        """UPDATE tournament_members SET ready_at = CASE WHEN (SELECT bot FROM players WHERE id = player_id)
            THEN CAST(:bots AS BIGINT) ELSE CAST(:people AS BIGINT) END
        WHERE tournament = :code AND player_id IN :players""",
        code=code,
        players=players,
        people=people_until,
        bots=bots_until,
    )


async def save_lines(db: Db, code: str, lines: Iterable[Line]) -> None:
    await db.many(
        """UPDATE tournament_members SET points = :points, wins = :wins, win_ms = :win_ms, stage = :stage,
        played = :played, detail = :detail WHERE tournament = :code AND player_id = :player""",
        [
            {"code": code, "player": it.player, "points": it.points, "wins": it.wins, "win_ms": it.win_ms}
            | {"stage": it.stage, "played": it.played}
            | {"detail": json.dumps([it.streak, it.scores[-MOST_SCORES_SHOWN:], it.dropped, it.cards, it.cut])}
            for it in lines
        ],
    )


async def settled_line(db: Db, code: str, player_id: str) -> tuple[int, Line]:
    """An arena player's line as far as all their duels have closed, with the log's number for the last of those."""
    ((number, line),) = await db.tuples(
        "SELECT settled, settled_line FROM tournament_members WHERE tournament = :code AND player_id = :player",
        code=code,
        player=player_id,
    )
    return number, Line(**json.loads(line)) if number else Line(player_id, played=False)


async def save_settled_line(db: Db, code: str, number: int, line: Line) -> None:
    shown = asdict(replace(line, scores=line.scores[-MOST_SCORES_SHOWN:]))
    await update_members(db, code, [line.player], settled=number, settled_line=json.dumps(shown))


async def save_ranks(db: Db, code: str, ranks: dict[str, int]) -> None:
    await db.run("UPDATE tournament_members SET rank = NULL WHERE tournament = :code AND rank IS NOT NULL", code=code)
    await db.many(
        "UPDATE tournament_members SET rank = :rank WHERE tournament = :code AND player_id = :player",
        [{"code": code, "player": player, "rank": rank} for player, rank in ranks.items()],
    )


async def tournament_of_run(db: Db, run_id: str) -> str | None:
    code: str | None = await db.value(
        """SELECT tournaments.code FROM runs JOIN contests ON contests.id = runs.contest_id
        JOIN tournaments ON tournaments.code = contests.code WHERE runs.id = :id""",
        id=run_id,
    )
    return code


async def count_chosen(db: Db, player_id: str) -> int:
    """Those that they entered or made. Not those that others have given them, which could use up their allowance."""
    counted = """SELECT count(*) FROM tournament_members members
        JOIN tournaments ON tournaments.code = members.tournament
        WHERE members.player_id = :player AND tournaments.finished_wall IS NULL AND (
            members.status IN ('entered', 'pending')
            OR members.number = 0 AND (members.organiser OR members.status IS NULL))"""
    return int(await db.value(counted, player=player_id))


async def demands(db: Db, since_wall: int, starting_by_wall: int) -> list[tuple[TournamentSettings, int]]:
    """With their entrants. One in which nothing has lately happened, and which is not about to start, needs none."""
    rows = await db.tuples(
        """SELECT settings, (SELECT count(*) FROM tournament_members members
            WHERE members.tournament = tournaments.code AND members.status = 'entered') AS entrants
        FROM tournaments WHERE finished_wall IS NULL AND coalesce(starts_wall, 0) <= :until
            AND (starts_wall > :since OR touched_wall > :since)""",
        since=since_wall,
        until=starting_by_wall,
    )
    return [(TournamentSettings.model_validate_json(settings), entrants) for settings, entrants in rows if entrants]
