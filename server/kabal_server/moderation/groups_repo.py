"""The SQL with which moderators find tournaments and clubs, and the people in them."""

from functools import partial
from typing import Final, NamedTuple

from kabal_protocol.codes import read_code
from kabal_protocol.moderation.parts import Group, GroupKind
from kabal_protocol.parts import Player
from kabal_server.core.database import Db

from .search_repo import NAMED, containing, naming

_GROUPS: Final = {
    "tournament": """SELECT code, join_code AS other_code, name, listed, finished_wall IS NOT NULL AS ended,
        id AS age FROM tournaments""",
    "club": """SELECT code, invitation AS other_code, name, FALSE AS listed, closed AS ended,
        (SELECT min(joined_wall) FROM club_members WHERE club = clubs.code) AS age FROM clubs""",
}
_PEOPLE: Final = {
    "tournament": """SELECT tournament AS code, player_id, organiser, status = 'entered' AS counted
        FROM tournament_members WHERE organiser OR status IN ('entered', 'pending', 'invited')""",
    "club": """SELECT club AS code, player_id, coalesce(before_closing, role) = 'organiser' AS organiser,
        TRUE AS counted FROM club_members WHERE coalesce(before_closing, role) IN ('organiser', 'member')""",
}


class Named(NamedTuple):
    kind: GroupKind
    code: str
    name: str


async def group_by_code(db: Db, either_code: str) -> Named | None:
    return await db.row(
        Named,
        """SELECT 'tournament' AS kind, code, name FROM tournaments WHERE code = :it OR join_code = :it
        UNION ALL SELECT 'club', code, name FROM clubs WHERE code = :it OR invitation = :it""",
        it=either_code,
    )


async def people_in(db: Db, codes: list[str]) -> list[str]:
    each = (f"SELECT player_id FROM ({people}) people WHERE code IN :codes" for people in _PEOPLE.values())
    return await db.column(f"{' UNION '.join(each)} ORDER BY 1", codes=codes)


async def groups_named(db: Db, kind: GroupKind, text: str, most: int, *, only_closed: bool) -> list[Group]:
    # The databases fold the case of English letters alone, so the others are tried as a name would have them.
    forms = dict(zip("abcd", map(containing, (text, text.lower(), text.title(), text.upper())), strict=True))
    by_name = " OR ".join(f"lower(named.name) LIKE lower(:{form}) ESCAPE '!'" for form in forms)
    people = f"({_PEOPLE[kind]}) people"
    found = await db.rows(
        partial(Group, kind=kind, organisers=[]),
        f"""SELECT code, name, listed, ended, closed,
            (SELECT count(*) FROM {people} WHERE people.code = found.code AND counted) AS size FROM (
            SELECT named.code, name, listed, ended, age, coalesce(closures.closed, FALSE) AS closed
            FROM ({_GROUPS[kind]}) named LEFT JOIN closures ON closures.code = named.code
            WHERE (:code IN (named.code, other_code) OR {by_name} OR EXISTS (SELECT 1 FROM {people}
                JOIN players ON players.id = player_id WHERE people.code = named.code AND organiser AND {NAMED}))
                {"AND closures.closed" if only_closed else ""}
            ORDER BY ended, age DESC, named.code LIMIT :most) found ORDER BY ended, age DESC, code""",
        code=read_code(text),
        most=most,
        **forms,
        **naming(text),
    )
    by_code = {it.code: it for it in found}
    organisers = f"""SELECT code, id, name, bot FROM {people} JOIN players ON players.id = player_id
        WHERE code IN :codes AND organiser ORDER BY id"""
    for code, player_id, name, bot in await db.tuples(organisers, codes=list(by_code)):
        by_code[code].organisers.append(Player(id=player_id, name=name, bot=bot))
    return found
