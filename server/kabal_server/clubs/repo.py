"""The SQL of clubs, their members, weeklies and seasons, and of the tournaments that schedules have made."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Final, NamedTuple

from kabal_protocol.clubs.parts import Membership, Role, SeasonTerms
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.core.database import Db, columns_of, each_made
from kabal_server.rankings.repo import ListedEntry

from .club import PRESENT, BeforeBan, Club, Member, Weekly

_WEEKLIES: Final = f"SELECT {columns_of(Weekly)} FROM club_weeklies"


class Played(NamedTuple):
    """A finished tournament that somebody played."""

    code: str
    name: str
    began_wall: int


class SeasonMember(NamedTuple):
    id: str
    name: str
    bot: bool
    gone: bool


class Made(NamedTuple):
    """A tournament that a schedule has made."""

    schedule: str
    slot: str
    tournament: str


async def save_club(db: Db, club: Club) -> None:
    await db.run(
        """INSERT INTO clubs (code, name, about, zone, invitation, closed)
        VALUES (:code, :name, :about, :zone, :invitation, :closed) ON CONFLICT (code)
        DO UPDATE SET name = :name, about = :about, zone = :zone, invitation = :invitation, closed = :closed""",
        **asdict(club) | {"closed": bool(club.closed)},
    )


async def public_code(db: Db, either_code: str) -> str | None:
    code: str | None = await db.value("SELECT code FROM clubs WHERE code = :it OR invitation = :it", it=either_code)
    return code


async def club_by_code(db: Db, code: str) -> Club:
    """In a transaction that writes, this locks it with its members, weeklies and seasons."""
    await db.lock(f"club {code}")
    return await db.only(Club, f"SELECT {columns_of(Club)} FROM clubs WHERE code = :code", code=code)


async def members_of(db: Db, code: str) -> list[Member]:
    """In the order in which they first joined."""
    return await db.rows(
        Member,
        """SELECT players.id, players.name, players.bot, players.banned, members.role, members.gone_wall,
            members.before_ban, members.stand_in
        FROM club_members members JOIN players ON players.id = members.player_id WHERE members.club = :code
        ORDER BY members.joined_wall, players.id""",
        code=code,
    )


async def organisers_of(db: Db, code: str) -> list[str]:
    return await db.column(
        "SELECT player_id FROM club_members WHERE club = :code AND role = 'organiser' ORDER BY joined_wall, player_id",
        code=code,
    )


async def clubs_behind_bans(db: Db, most: int) -> list[str]:
    """Those in which a ban has begun or ended, or in which someone could stand in for a banned organiser."""
    return await db.column(
        """SELECT club FROM club_members
        WHERE player_id IN (SELECT id FROM players WHERE banned) AND role IN :present
            AND (before_ban IS NULL OR role = 'organiser')
        UNION SELECT club FROM club_members marked WHERE before_ban IS NOT NULL AND (
            NOT (SELECT banned FROM players WHERE id = marked.player_id)
            OR before_ban = 'last_organiser'
            AND NOT EXISTS (SELECT 1 FROM club_members WHERE club = marked.club AND role = 'organiser')
            AND EXISTS (SELECT 1 FROM club_members WHERE club = marked.club AND role = 'member' AND before_ban IS NULL))
        LIMIT :most""",
        present=PRESENT,
        most=most,
    )


async def role_of(db: Db, code: str, player_id: str) -> Role | None:
    role: Role | None = await db.value(
        "SELECT role FROM club_members WHERE club = :code AND player_id = :player", code=code, player=player_id
    )
    return role


async def set_role(db: Db, code: str, player_id: str, role: Role, wall: int, *, stand_in: bool = False) -> None:
    """Whatever a ban took from them is given up, unless it was the club itself."""
    await db.run(
        """INSERT INTO club_members (club, player_id, role, joined_wall) VALUES (:code, :player, :role, :wall)
        ON CONFLICT (club, player_id) DO UPDATE SET role = :role, stand_in = :stand_in,
            gone_wall = CASE WHEN :gone THEN coalesce(club_members.gone_wall, :wall) END,
            before_ban = CASE WHEN club_members.before_ban = 'last_organiser' THEN club_members.before_ban END""",
        code=code,
        player=player_id,
        role=role,
        wall=wall,
        stand_in=stand_in,
        gone=role not in PRESENT,
    )


async def note_ban(db: Db, code: str, player_id: str, before_ban: BeforeBan, wall: int) -> None:
    await db.run(
        """UPDATE club_members SET role = 'member', stand_in = FALSE, before_ban = :before, gone_wall = :wall
        WHERE club = :code AND player_id = :player""",
        code=code,
        player=player_id,
        before=before_ban,
        wall=wall,
    )


async def forget_ban(db: Db, code: str, player_id: str) -> None:
    forget = "UPDATE club_members SET before_ban = NULL WHERE club = :code AND player_id = :player"
    await db.run(forget, code=code, player=player_id)


async def remember_roles(db: Db, code: str) -> None:
    """With what a ban has taken."""
    await db.run(
        """UPDATE club_members SET before_closing = CASE WHEN before_ban <> 'member' THEN 'organiser' ELSE role END
        WHERE club = :code AND role IN :present""",
        code=code,
        present=PRESENT,
    )


async def restore_roles(db: Db, code: str) -> bool:
    """False if nobody is left to have one."""
    return await db.exists(
        """UPDATE club_members SET role = before_closing, before_closing = NULL, gone_wall = NULL
        WHERE club = :code AND before_closing IS NOT NULL AND NOT (SELECT deleted FROM players WHERE id = player_id)
        RETURNING player_id""",
        code=code,
    )


async def end_memberships(db: Db, code: str) -> None:
    await db.run(
        """UPDATE club_members SET role = CASE role WHEN 'removed' THEN role ELSE 'left' END, before_ban = NULL
        WHERE club = :code""",
        code=code,
    )


async def memberships_of(db: Db, player_id: str) -> list[Membership]:
    """Past ones too."""
    return await db.rows(
        Membership,
        """SELECT clubs.code, clubs.name, members.role, members.joined_wall AS joined FROM club_members members
        JOIN clubs ON clubs.code = members.club WHERE members.player_id = :player
        ORDER BY members.joined_wall, clubs.code""",
        player=player_id,
    )


async def members_on_board(db: Db, code: str, board: str) -> list[ListedEntry]:
    return await db.rows(
        ListedEntry,
        """SELECT entries.score, players.id AS player, players.name, runs.id AS run, runs.outcome,
            runs.foundation_ms AS ms, runs.moves, runs.foundation
        FROM club_members members
        JOIN entries ON entries.board = :board AND entries.player_id = members.player_id
        JOIN players ON players.id = members.player_id JOIN runs ON runs.id = entries.run_id
        WHERE members.club = :code AND members.role IN :present ORDER BY entries.score, players.id""",
        code=code,
        board=board,
        present=PRESENT,
    )


def _weekly(settings: str, **columns: Any) -> Weekly:
    return Weekly(settings=TournamentSettings.model_validate_json(settings), **columns)


async def save_weekly(db: Db, weekly: Weekly) -> None:
    await db.run(
        f"""INSERT INTO club_weeklies ({columns_of(Weekly)}) VALUES (:{", :".join(vars(weekly))})
        ON CONFLICT (id) DO UPDATE SET due_wall = :due_wall, empty_weeks = :empty_weeks""",
        **vars(weekly) | {"settings": weekly.settings.model_dump_json()},
    )


async def delete_weekly(db: Db, weekly_id: str) -> None:
    await db.run("DELETE FROM club_weeklies WHERE id = :id", id=weekly_id)


async def weeklies_of(db: Db, code: str) -> list[Weekly]:
    return await db.rows(_weekly, f"{_WEEKLIES} WHERE club = :code ORDER BY id", code=code)


async def clubs_with_due_weeklies(db: Db, wall: int, most: int) -> list[str]:
    due = "SELECT DISTINCT club FROM club_weeklies WHERE due_wall <= :wall LIMIT :most"
    return await db.column(due, wall=wall, most=most)


async def clubs_with_weeklies_ahead(db: Db, changed_after_wall: int, due_after_wall: int) -> list[str]:
    return await db.column(
        """SELECT club FROM club_weeklies WHERE due_wall > :due OR EXISTS (
            SELECT 1 FROM tournaments WHERE tournaments.club = club_weeklies.club AND touched_wall > :changed)
        GROUP BY club""",
        changed=changed_after_wall,
        due=due_after_wall,
    )


async def add_made(db: Db, made: Made) -> None:
    await db.insert("occurrences", **made._asdict())


async def forget_made(db: Db, tournament: str) -> None:
    await db.run("DELETE FROM occurrences WHERE tournament = :code", code=tournament)


async def made_before(db: Db, schedule: str, slot: str) -> str | None:
    """The tournament that came last before it. A schedule's slots sort by their time."""
    latest = "SELECT tournament FROM occurrences WHERE schedule = :it AND slot < :slot ORDER BY slot DESC LIMIT 1"
    code: str | None = await db.value(latest, it=schedule, slot=slot)
    return code


async def made_from(db: Db, schedule: str, slot: str) -> dict[str, str]:
    """The tournaments in that slot and the later ones, by slot."""
    later = "SELECT slot, tournament FROM occurrences WHERE schedule = :it AND slot >= :slot"
    return {row["slot"]: row["tournament"] for row in await db.all(later, it=schedule, slot=slot)}


async def made_among(db: Db, tournaments: list[str]) -> list[Made]:
    among = "SELECT schedule, slot, tournament FROM occurrences WHERE tournament IN :codes"
    return await db.rows(Made, among, codes=tournaments)


async def latest_finished(db: Db, code: str, most: int) -> list[str]:
    """Of those that were played."""
    return await db.column(
        """SELECT code FROM tournaments WHERE club = :code AND finished_wall IS NOT NULL
            AND EXISTS (SELECT 1 FROM contests WHERE contests.code = tournaments.code) ORDER BY id DESC LIMIT :most""",
        code=code,
        most=most,
    )


async def save_season(db: Db, code: str, terms: SeasonTerms) -> None:
    await db.run(
        """INSERT INTO club_seasons (id, club, name, first_day, last_day, best)
        VALUES (:id, :code, :name, :first, :last, :best)
        ON CONFLICT (id) DO UPDATE SET name = :name, first_day = :first, last_day = :last, best = :best""",
        code=code,
        **dict(terms),
    )


async def delete_season(db: Db, season_id: str) -> None:
    await db.run("DELETE FROM club_seasons WHERE id = :id", id=season_id)


async def seasons_of(db: Db, code: str) -> list[SeasonTerms]:
    """The latest first."""
    return await db.rows(
        SeasonTerms,
        """SELECT id, name, first_day AS "first", last_day AS "last", best FROM club_seasons WHERE club = :code
        ORDER BY first_day DESC, id DESC""",
        code=code,
    )


async def played_between(db: Db, code: str, start_wall: int, end_wall: int) -> list[Played]:
    """By the time of their first race, which no later ruling moves."""
    return await db.rows(
        Played,
        """SELECT code, name, began_wall FROM (
            SELECT tournaments.code, tournaments.name, (SELECT contests.created_wall FROM contests
                WHERE contests.code = tournaments.code ORDER BY contests.id LIMIT 1) AS began_wall
            FROM tournaments WHERE club = :code AND finished_wall >= :start AND EXISTS (
                SELECT 1 FROM tournament_members WHERE tournament = tournaments.code AND rank IS NOT NULL)) played
        WHERE began_wall >= :start AND began_wall < :end ORDER BY began_wall, code""",
        code=code,
        start=start_wall,
        end=end_wall,
    )


async def placings(db: Db, tournaments: list[str]) -> Sequence[Sequence[Any]]:
    """The tournament, player and rank of each, members or not."""
    return await db.tuples(
        """SELECT tournament, player_id, rank FROM tournament_members
        WHERE tournament IN :codes AND rank IS NOT NULL AND raced""",
        codes=tournaments,
    )


async def season_members(db: Db, code: str, end_wall: int) -> dict[str, SeasonMember]:
    """Those who had joined before the season's end, and had not been put out by then."""
    members = await db.tuples(
        """SELECT players.id, players.name, players.bot, coalesce(gone_wall < :end, FALSE)
        FROM club_members JOIN players ON players.id = player_id
        WHERE club = :code AND joined_wall < :end AND (gone_wall IS NULL OR gone_wall >= :end OR role = 'left')""",
        code=code,
        end=end_wall,
    )
    return {it.id: it for it in await each_made(SeasonMember._make, members)}
