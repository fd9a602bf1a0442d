"""The SQL that finds where a deal is being played, or is going to be."""

import json
from typing import NamedTuple

from kabal_engine import Deal
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.core.database import Db


class OpenContest(NamedTuple):
    id: str
    kind: str
    closes_wall: int | None
    limit_at: int | None
    """The latest that one of its live runs may end."""


async def open_contests_on(db: Db, games: list[str], deal: Deal, kinds: list[str]) -> list[OpenContest]:
    return await db.rows(
        OpenContest,
        f"""SELECT id, kind, closes_wall,
            (SELECT max(limit_at) FROM runs WHERE contest_id = contests.id AND outcome IS NULL) AS limit_at
        FROM contests WHERE closed_wall IS NULL AND {"deal" if isinstance(deal, int) else "seed"} = :deal
            AND game IN :games AND kind IN :kinds""",
        deal=deal,
        games=games,
        kinds=kinds,
    )


async def is_set_for_a_round(db: Db, games: list[str], deal: int) -> bool:
    """Whether an organiser has named it for a round that has not begun."""
    rows = await db.all(
        "SELECT settings, deals, progress FROM tournaments WHERE finished_wall IS NULL AND deals LIKE :deal",
        deal=f"%{deal}%",
    )
    for row in rows:
        settings = TournamentSettings.model_validate_json(row["settings"])
        begun = {it["round"] for it in json.loads(row["progress"])["rounds"]}
        for number, named in enumerate(json.loads(row["deals"]), 1):
            if named == deal and number not in begun and settings.game_of(number) in games:
                return True
    return False


async def is_set_for_a_room(db: Db, games: list[str], deal: int) -> bool:
    """Whether a host has named it for a room's next race."""
    return await db.exists(
        "SELECT 1 FROM rooms WHERE deal = :deal AND game IN :games AND (contest_id IS NULL OR deal_named) LIMIT 1",
        deal=deal,
        games=games,
    )
