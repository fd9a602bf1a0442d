"""A club as it is shown to strangers, members and organisers, and its board of a daily."""

from kabal_engine import Game
from kabal_protocol.clubs import messages, parts
from kabal_protocol.listings import BoardEntry
from kabal_protocol.parts import Player
from kabal_server.core.database import Db
from kabal_server.rankings.entries import board_key

from . import repo
from .club import PRESENT, Club


async def shown_to(db: Db, club: Club, player_id: str, *, invited: bool = False) -> messages.Club:
    everyone = await repo.members_of(db, club.code)
    role = next((it.role for it in everyone if it.id == player_id), None)
    members = [
        parts.ClubMember(id=it.id, name=it.name, bot=it.bot, organiser=it.role == "organiser")
        for it in everyone
        if it.role in PRESENT
    ]
    removed = [Player(id=it.id, name=it.name, bot=it.bot) for it in everyone if it.role == "removed"]
    weeklies = [
        parts.Weekly(**vars(it), time=it.local_time, paused=it.due_wall is None)
        for it in await repo.weeklies_of(db, club.code)
        if not club.closed
    ]
    return messages.Club(
        code=club.code,
        name=club.name,
        about=club.about,
        zone=club.zone,
        closed=club.closed,
        size=len(members),
        weeklies=weeklies,
        seasons=await repo.seasons_of(db, club.code),
        role=role,
        invited=invited,
        members=members if role in PRESENT else None,
        invitation=club.invitation if role == "organiser" else None,
        removed=removed if role == "organiser" else None,
    )


async def daily_board(db: Db, club: Club, game: Game, day: str) -> messages.ClubDaily:
    rows = await repo.members_on_board(db, club.code, board_key(game.id, "daily", day))
    ranks: dict[int, int] = {}
    entries = [BoardEntry(rank=ranks.setdefault(it.score, place), **it._asdict()) for place, it in enumerate(rows, 1)]
    return messages.ClubDaily(code=club.code, game=game.id, date=day, entries=entries)
