"""The SQL of challenges by name."""

from typing import Any, Final, NamedTuple

from kabal_protocol.lobby.parts import OfferState
from kabal_protocol.parts import Player
from kabal_server.core.database import Db

from .offer import Offer

_OFFERS: Final = """
    SELECT offers.id, offers.game, offers.state, offers.made_at, offers.hidden, offers.room,
        offers.challenger_id, challenger.name AS challenger_name, challenger.bot AS challenger_bot,
        offers.rival_id, rival.name AS rival_name, rival.bot AS rival_bot
    FROM duel_offers offers JOIN players challenger ON challenger.id = offers.challenger_id
    JOIN players rival ON rival.id = offers.rival_id"""


class Availability(NamedTuple):
    banned: bool
    house_bot: bool
    connected: bool
    room: str | None


def _offer(**row: Any) -> Offer:
    challenger, rival = (
        Player(id=row.pop(f"{side}_id"), name=row.pop(f"{side}_name"), bot=row.pop(f"{side}_bot"))
        for side in ("challenger", "rival")
    )
    return Offer(**row, challenger=challenger, rival=rival)


async def add_offer(db: Db, offer: Offer) -> None:
    await db.insert(
        "duel_offers",
        id=offer.id,
        game=offer.game,
        challenger_id=offer.challenger.id,
        rival_id=offer.rival.id,
        state=offer.state,
        made_at=offer.made_at,
        hidden=offer.hidden,
        room=offer.room,
    )


async def find_offer(db: Db, offer_id: str) -> Offer | None:
    return await db.row(_offer, f"{_OFFERS} WHERE offers.id = :id", id=offer_id)


async def offers_made_by(db: Db, player_id: str, since: int) -> list[Offer]:
    made = f"{_OFFERS} WHERE offers.challenger_id = :id AND offers.made_at > :since"
    return await db.rows(_offer, made, id=player_id, since=since)


async def open_offers_of(db: Db, player_id: str) -> list[Offer]:
    """Those that they have made or been sent, oldest first."""
    theirs = f"""{_OFFERS} WHERE (offers.challenger_id = :id OR offers.rival_id = :id) AND offers.state = 'open'
        ORDER BY offers.made_at, offers.id"""
    return await db.rows(_offer, theirs, id=player_id)


async def open_offers_made_before(db: Db, moment: int, most: int) -> list[Offer]:
    old = f"{_OFFERS} WHERE offers.made_at <= :moment AND offers.state = 'open' ORDER BY offers.id LIMIT :most"
    return await db.rows(_offer, old, moment=moment, most=most)


async def end_offer(db: Db, offer_id: str, state: OfferState) -> bool:
    """False if it had ended already."""
    ended = "UPDATE duel_offers SET state = :state WHERE id = :id AND state = 'open' RETURNING id"
    return await db.exists(ended, id=offer_id, state=state)


async def delete_ended_offers(db: Db, made_before: int) -> None:
    await db.run("DELETE FROM duel_offers WHERE made_at <= :moment AND state <> 'open'", moment=made_before)


async def delete_offers_of(db: Db, player_id: str) -> None:
    await db.run("DELETE FROM duel_offers WHERE challenger_id = :id OR rival_id = :id", id=player_id)


async def availability_of(db: Db, player_id: str) -> Availability:
    return await db.only(
        Availability,
        """SELECT banned, house IS NOT NULL AS house_bot, node IS NOT NULL AS connected,
            (SELECT code FROM seats WHERE seats.player_id = players.id) AS room FROM players WHERE id = :id""",
        id=player_id,
    )
