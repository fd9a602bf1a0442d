"""The SQL of brackets. Each match is a row, so that a duel reads and writes only its players' own."""

from collections.abc import Iterable
from typing import Any

from kabal_server.core.database import Db, each_made

from .repo import members_among
from .tournament import Member, Pairing


async def bracket_of(db: Db, code: str, condition: str = "TRUE", **values: Any) -> list[Pairing]:
    """Round by round, so the final is the last."""
    stored = f"SELECT pairing FROM tournament_matches WHERE tournament = :code AND {condition} ORDER BY round, slot"
    return await each_made(Pairing.model_validate_json, await db.column(stored, code=code, **values))


async def matches_of(db: Db, code: str, players: list[str]) -> list[Pairing]:
    return await bracket_of(db, code, "(one IN :players OR other IN :players)", players=players)


async def match_after(db: Db, code: str, match: Pairing) -> Pairing | None:
    """The one that its winner goes on to."""
    found = await bracket_of(db, code, "round = :round AND slot = :slot", round=match.round + 1, slot=match.slot // 2)
    return found[0] if found else None


async def waiting_matches(db: Db, code: str) -> list[tuple[Pairing, list[Member]]]:
    """Those that have no winner or live duel, and both their players, who are given with them."""
    matches = await bracket_of(db, code, "waiting")
    members = await members_among(db, code, (it or "" for match in matches for it in match.players))
    return [(match, [members[it or ""] for it in match.players]) for match in matches]


async def held_matches(db: Db, code: str, until: int = 2**62) -> list[Pairing]:
    """Those whose wait for a ruling is over by then."""
    return await bracket_of(db, code, "held_until <= :until", until=until)


async def save_matches(db: Db, code: str, matches: Iterable[Pairing]) -> None:
    await db.many(
        """INSERT INTO tournament_matches (tournament, round, slot, pairing, one, other, waiting, held_until)
        VALUES (:code, :round, :slot, :pairing, :one, :other, :waiting, :until)
        ON CONFLICT (tournament, round, slot) DO UPDATE SET pairing = excluded.pairing, one = excluded.one,
            other = excluded.other, waiting = excluded.waiting, held_until = excluded.held_until""",
        [
            {"code": code, "round": it.round, "slot": it.slot, "pairing": it.model_dump_json(), "until": it.held_until}
            | {"one": it.players[0], "other": it.players[1], "waiting": all(it.players) and not (it.winner or it.live)}
            for it in matches
        ],
    )


async def clear_bracket(db: Db, code: str) -> None:
    await db.run("DELETE FROM tournament_matches WHERE tournament = :code", code=code)
