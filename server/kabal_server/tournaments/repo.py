"""The SQL of tournaments, their members, their log and the feed of results."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Final, NamedTuple

from kabal_engine import Score
from kabal_engine.standings import NO_CARDS
from kabal_protocol.parts import Player, Standing
from kabal_protocol.tournaments.formats.table import Line, Result
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_protocol.tournaments.scoresheet import MOST_SCORES_SHOWN, result_of
from kabal_server.contests.repo import FINISH_COLUMNS, standing_of
from kabal_server.contests.visibility_repo import TOURNAMENT_IS_KNOWN
from kabal_server.core.database import Db, Row, each_made

from .tournament import Member, Progress, Tournament

_FIELDS: Final = [field.name for field in fields(Tournament)]
_COLUMNS: Final = ", ".join(f"tournaments.{name}" for name in _FIELDS)
_TOURNAMENTS: Final = f"SELECT {_COLUMNS} FROM tournaments"
_SAVE: Final = ", ".join(f"{name} = :{name}" for name in [*_FIELDS, "listed", "starts_wall"] if name != "code")
_MEMBERS: Final = """
    SELECT members.player_id, players.name, players.bot, players.node IS NOT NULL AS connected, players.away_at,
        members.organiser, members.status, members.sitting_out, members.raced, members.ready_at, members.last_rival,
        members.points, members.wins, members.win_ms, members.stage, members.detail, members.played
    FROM tournament_members members JOIN players ON players.id = members.player_id WHERE members.tournament = :code"""
_INVOLVED: Final = "(members.organiser OR members.status IN ('entered', 'pending', 'invited'))"
_IN_TABLE: Final = "(members.status = 'entered' OR (members.status IN ('withdrawn', 'pending') AND members.raced))"
_LOG: Final = "SELECT entry FROM tournament_log WHERE tournament = :code"


class Part(NamedTuple):
    """A tournament in a list, with what the list's player had to do with it."""

    tournament: Tournament
    rank: int | None = None
    organiser: bool = False


class Version(NamedTuple):
    number: int
    finished: bool


class Demand(NamedTuple):
    settings: TournamentSettings
    entrants: int


class RunStatus(NamedTuple):
    id: str
    player_id: str
    status: str
    reason: str | None = None


def _tournament(settings: str, deals: str, progress: str, **columns: Any) -> Tournament:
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
    return await db.only(_tournament, f"{_TOURNAMENTS} WHERE code = :code", code=code)


async def due_tournaments(db: Db, now: int, wall: int, changed_since_wall: int) -> list[str]:
    return await db.column(
        """SELECT code FROM tournaments WHERE due_at <= :now AND touched_wall >= :since
        UNION SELECT code FROM tournaments WHERE finished_wall IS NULL AND starts_wall <= :wall AND state = 'open'
            AND starts_wall >= :since""",
        now=now,
        wall=wall,
        since=changed_since_wall,
    )


async def idle_tournaments(db: Db, since_wall: int) -> list[str]:
    return await db.column(
        """SELECT code FROM tournaments WHERE finished_wall IS NULL AND touched_wall < :since
        AND coalesce(starts_wall, 0) < :since""",
        since=since_wall,
    )


async def versions(db: Db, also: list[str]) -> dict[str, Version]:
    """Of the unfinished tournaments, and of these."""
    rows = await db.all(
        """SELECT code, version, state FROM tournaments WHERE finished_wall IS NULL
        UNION SELECT code, version, state FROM tournaments WHERE code IN :also""",
        also=also,
    )
    return {row["code"]: Version(row["version"], row["state"] == "finished") for row in rows}


async def count_unfinished(db: Db) -> int:
    return int(await db.value("SELECT count(*) FROM tournaments WHERE finished_wall IS NULL"))


async def demands(db: Db, starting_by_wall: int) -> list[Demand]:
    return await db.rows(
        lambda settings, entrants: Demand(TournamentSettings.model_validate_json(settings), entrants),
        """SELECT settings, (SELECT count(*) FROM tournament_members members
            WHERE members.tournament = tournaments.code AND members.status = 'entered') AS entrants
        FROM tournaments WHERE finished_wall IS NULL AND coalesce(starts_wall, 0) <= :wall""",
        wall=starting_by_wall,
    )


async def listed_tournaments(db: Db, most: int, after_id: str | None = None) -> list[Part]:
    """Those under way first, and then the soonest."""
    order = "state = 'open', starts_wall IS NULL, coalesce(starts_wall, 0), id"
    later = f"AND ({order}) > (SELECT {order} FROM tournaments WHERE id = :after)" if after_id else ""
    listed = f"{_TOURNAMENTS} WHERE finished_wall IS NULL AND listed {later} ORDER BY {order} LIMIT :most"
    return [Part(it) for it in await db.rows(_tournament, listed, most=most, after=after_id)]


async def listed_results(db: Db, before: str, most: int) -> list[Part]:
    played = f"""{_TOURNAMENTS} WHERE finished_wall IS NOT NULL AND listed AND id < :before
        AND EXISTS (SELECT 1 FROM tournament_members members WHERE members.tournament = tournaments.code
            AND members.rank IS NOT NULL)
        ORDER BY id DESC LIMIT :most"""
    return [Part(it) for it in await db.rows(_tournament, played, before=before, most=most)]


async def tournaments_of_club(db: Db, club: str, before: str, most: int) -> list[Part]:
    theirs = f"{_TOURNAMENTS} WHERE club = :club AND id < :before ORDER BY id DESC LIMIT :most"
    return [Part(it) for it in await db.rows(_tournament, theirs, club=club, before=before, most=most)]


async def tournaments_of_player(db: Db, player_id: str, before: str, most: int, reader: str) -> list[Part]:
    return await db.rows(
        lambda rank, organiser, **columns: Part(_tournament(**columns), rank, organiser),
        f"""SELECT {_COLUMNS}, members.rank, members.organiser FROM tournament_members members
        JOIN tournaments ON tournaments.code = members.tournament
        WHERE members.player_id = :player AND tournaments.id < :before AND (members.organiser OR {_IN_TABLE})
            AND {TOURNAMENT_IS_KNOWN}
        ORDER BY tournaments.id DESC LIMIT :most""",
        reader=reader,
        player=player_id,
        before=before,
        most=most,
    )


async def unfinished_codes_of(db: Db, player_id: str) -> list[str]:
    return await db.column(
        f"""SELECT tournaments.code FROM tournament_members members
        JOIN tournaments ON tournaments.code = members.tournament
        WHERE members.player_id = :player AND tournaments.finished_wall IS NULL AND {_INVOLVED}
        ORDER BY tournaments.id""",
        player=player_id,
    )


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
    counted = f"SELECT count(*) FROM tournament_members members WHERE members.tournament = :code AND {_IN_TABLE}"
    return int(await db.value(counted, code=code))


async def count_members(db: Db, code: str) -> int:
    return int(await db.value("SELECT count(*) FROM tournament_members WHERE tournament = :code", code=code))


async def winners_of(db: Db, code: str, most: int) -> list[Player]:
    return await db.rows(
        Player,
        """SELECT players.id, players.name, players.bot FROM tournament_members members
        JOIN players ON players.id = members.player_id WHERE members.tournament = :code AND members.rank = 1
        ORDER BY members.number LIMIT :most""",
        code=code,
        most=most,
    )


async def count_winners(db: Db, code: str) -> int:
    counted = "SELECT count(*) FROM tournament_members WHERE tournament = :code AND rank = 1"
    return int(await db.value(counted, code=code))


async def members_of(db: Db, code: str) -> list[Member]:
    """In the order of their entry."""
    return await db.rows(Member, f"{_MEMBERS} ORDER BY members.number", code=code)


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


async def save_ranks(db: Db, code: str, ranks: dict[str, int]) -> None:
    await db.run("UPDATE tournament_members SET rank = NULL WHERE tournament = :code AND rank IS NOT NULL", code=code)
    await db.many(
        "UPDATE tournament_members SET rank = :rank WHERE tournament = :code AND player_id = :player",
        [{"code": code, "player": player, "rank": rank} for player, rank in ranks.items()],
    )


async def busy_among(db: Db, players: list[str], kinds: list[str]) -> set[str]:
    """Those who have a live run of one of these kinds."""
    busy = """SELECT runs.player_id FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.outcome IS NULL AND runs.player_id IN :players AND contests.kind IN :kinds"""
    return set(await db.column(busy, players=players, kinds=kinds))


async def live_runs_in(db: Db, contest_ids: list[str]) -> list[str]:
    return await db.column("SELECT id FROM runs WHERE contest_id IN :ids AND outcome IS NULL", ids=contest_ids)


async def release_shared(db: Db, contest_ids: list[str]) -> list[str]:
    """Let those close that were kept open for a shared deal on which no run is live any more."""
    done = await db.column(
        """SELECT id FROM contests WHERE id IN :ids AND closes_wall > 0 AND seed NOT IN
        (SELECT playing.seed FROM contests playing JOIN runs ON runs.contest_id = playing.id
         WHERE playing.id IN :ids AND runs.outcome IS NULL)""",
        ids=contest_ids,
    )
    if done:
        await db.run("UPDATE contests SET closes_wall = 0 WHERE id IN :ids", ids=done)
    return done


async def away_among(db: Db, players: list[str]) -> list[str]:
    return await db.column("SELECT id FROM players WHERE id IN :players AND node IS NULL", players=players)


async def live_contests_by_player(db: Db, contest_ids: list[str]) -> dict[str, str]:
    live = "SELECT player_id, contest_id FROM runs WHERE contest_id IN :ids AND outcome IS NULL"
    return {row["player_id"]: row["contest_id"] for row in await db.all(live, ids=contest_ids)}


async def finishing_order(db: Db, contest_id: str) -> dict[str, int]:
    """By player, for the runs that have ended."""
    ended = "SELECT player_id FROM runs WHERE contest_id = :id AND outcome IS NOT NULL ORDER BY score"
    return {player: place for place, player in enumerate(await db.column(ended, id=contest_id))}


async def limit_of(db: Db, contest_id: str) -> int:
    """How long the runs that are live may last."""
    live = "SELECT limit_at - starts_at FROM runs WHERE contest_id = :id AND outcome IS NULL LIMIT 1"
    return int(await db.value(live, id=contest_id) or 0)


async def only_no_shows_left(db: Db, contest_id: str) -> bool:
    """Whether someone has finished, and all who have not have been away since before the cards were dealt."""
    return await db.exists(
        """SELECT 1 FROM runs WHERE contest_id = :id AND outcome IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM runs live JOIN players ON players.id = live.player_id
            WHERE live.contest_id = :id AND live.outcome IS NULL
                AND (players.node IS NOT NULL OR players.away_at > live.starts_at)) LIMIT 1""",
        id=contest_id,
    )


async def results_in(db: Db, contest_ids: list[str]) -> dict[str, Result]:
    """By run, for those of the contests that have closed."""
    rows = await db.all(
        """SELECT runs.id, runs.outcome, runs.moves, runs.foundation, runs.foundation_ms, runs.score
        FROM contests JOIN runs ON runs.contest_id = contests.id
        WHERE contests.id IN :ids AND contests.closed_wall IS NOT NULL""",
        ids=contest_ids,
    )
    return {it["id"]: result_of(it["outcome"], _ranked_score(it)) for it in rows}


def _ranked_score(run: Row) -> Score:
    home = (0, 0) if run["score"] == NO_CARDS else (run["foundation"], run["foundation_ms"])
    return Score(run["moves"], *home)


async def contests_of(db: Db, code: str, players: list[str]) -> list[str]:
    return await db.column(
        """SELECT DISTINCT contests.id FROM runs JOIN contests ON contests.id = runs.contest_id
        WHERE runs.player_id IN :players AND contests.code = :code""",
        code=code,
        players=players,
    )


async def tournament_of_run(db: Db, run_id: str) -> str | None:
    code: str | None = await db.value(
        """SELECT tournaments.code FROM runs JOIN contests ON contests.id = runs.contest_id
        JOIN tournaments ON tournaments.code = contests.code WHERE runs.id = :id""",
        id=run_id,
    )
    return code


async def ended_runs(
    db: Db, contest_ids: list[str], player_id: str | None, most: int, after_run: str | None = None
) -> list[Standing]:
    """Newest race first, and best first within a race."""
    later = """AND EXISTS (SELECT 1 FROM runs seen WHERE seen.id = :after AND (runs.contest_id < seen.contest_id
        OR runs.contest_id = seen.contest_id AND (runs.score, runs.player_id) > (seen.score, seen.player_id)))"""
    return await db.rows(
        standing_of,
        f"""SELECT {FINISH_COLUMNS} FROM runs JOIN players ON players.id = runs.player_id
        WHERE runs.contest_id IN :ids AND runs.outcome IS NOT NULL
            AND runs.player_id = coalesce(:player, runs.player_id) {later if after_run else ""}
        ORDER BY runs.contest_id DESC, runs.score, runs.player_id LIMIT :most""",
        ids=contest_ids,
        player=player_id,
        after=after_run,
        most=most,
    )


async def run_statuses(db: Db, code: str) -> list[RunStatus]:
    return await db.rows(
        RunStatus,
        """SELECT runs.id, runs.player_id, runs.status, runs.reason FROM contests
        JOIN runs ON runs.contest_id = contests.id WHERE contests.code = :code AND runs.outcome IS NOT NULL""",
        code=code,
    )


async def was_in_feed(db: Db, code: str) -> bool:
    return await db.exists("SELECT 1 FROM tournament_results WHERE tournament = :code LIMIT 1", code=code)


async def last_entry(db: Db, code: str) -> dict[str, Any] | None:
    last = await db.value(f"{_LOG} ORDER BY number DESC LIMIT 1", code=code)
    return json.loads(last) if last else None


async def add_entry(db: Db, entry: Entry, signed: dict[str, Any]) -> None:
    await db.insert(
        "tournament_log",
        tournament=entry.tournament,
        number=entry.number,
        action=entry.action,
        contest=entry.contest,
        entry=json.dumps(signed),
    )


async def log_of(db: Db, code: str, only_contests: list[str] | None = None) -> list[Entry]:
    """With `only_contests`, the starts of other races are left out."""
    if only_contests is None:
        texts = await db.column(f"{_LOG} ORDER BY number", code=code)
    else:
        some = """SELECT entry, number FROM tournament_log WHERE tournament = :code AND contest IS NULL
            UNION ALL SELECT entry, number FROM tournament_log WHERE tournament = :code AND contest IN :ids
            ORDER BY number"""
        texts = await db.column(some, code=code, ids=only_contests)
    return await each_made(Entry.model_validate_json, texts)


async def signed_entries(db: Db, code: str, after: int, most: int) -> list[dict[str, Any]]:
    page = f"{_LOG} AND number > :after ORDER BY number LIMIT :most"
    return [json.loads(text) for text in await db.column(page, code=code, after=after, most=most)]


async def count_rulings(db: Db, code: str) -> int:
    counted = "SELECT count(*) FROM tournament_log WHERE tournament = :code AND contest IS NULL"
    return int(await db.value(counted, code=code))


async def log_length(db: Db, code: str) -> int:
    return int(await db.value("SELECT max(number) FROM tournament_log WHERE tournament = :code", code=code))


async def add_to_feed(db: Db, code: str) -> None:
    # The lock lasts until the commit, so no reader sees a number before it could see the one below it.
    await db.lock("tournament results")
    await db.run(
        """INSERT INTO tournament_results (number, tournament)
        VALUES ((SELECT coalesce(max(number), 0) + 1 FROM tournament_results), :code)""",
        code=code,
    )


async def feed_after(db: Db, number: int, club: str | None, most: int, reader: str) -> list[tuple[int, Tournament]]:
    return await db.rows(
        lambda number, **columns: (number, _tournament(**columns)),
        f"""SELECT feed.number, {_COLUMNS} FROM tournament_results feed
        JOIN tournaments ON tournaments.code = feed.tournament
        WHERE feed.number > :after AND {"tournaments.club = :club" if club else TOURNAMENT_IS_KNOWN}
        ORDER BY feed.number LIMIT :most""",
        reader=reader,
        after=number,
        club=club,
        most=most,
    )
