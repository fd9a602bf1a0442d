"""Making, answering and ending challenges by name."""

from dataclasses import replace
from typing import Final

from kabal_engine import GAMES, Game, Refusal
from kabal_protocol.lobby.messages import Duel
from kabal_protocol.lobby.parts import DuelOffer, OfferState
from kabal_protocol.messages import Error, Room
from kabal_protocol.parts import Player, Settings
from kabal_server.accounts.players import find_player
from kabal_server.accounts.restrictions_repo import blocked_by, blocked_pairs
from kabal_server.contests.lifecycle import Contests
from kabal_server.core.causes_repo import Due
from kabal_server.core.ids import new_id
from kabal_server.core.scheduler import BATCH
from kabal_server.core.transaction import Snapshot, Transaction
from kabal_server.modes.rooms.seating import Rooms

from . import offers_repo as repo
from .offer import OPEN_MS, Offer

KEPT_MS: Final = 600_000
"""The limits below count the offers of this long a time that were not accepted."""
MOST_MADE: Final = 10
MOST_TO_ONE_RIVAL: Final = 3
MOST_DECLINED_BY_ONE_RIVAL: Final = 2
MOST_TO_ANSWER: Final = 5
DEADLINES: Final = Due("duel_offers.made_at", "state = 'open'", OPEN_MS), Due("duel_offers.made_at", after_ms=KEPT_MS)


async def make(tx: Transaction, contests: Contests, player_id: str, id_or_name: str, game: Game) -> Duel:
    challenger, rival = await find_player(tx.db, player_id), await find_player(tx.db, id_or_name)
    await tx.db.lock(rival.id)
    await contests.check_free(tx.db, player_id)
    await _check_rival(tx, contests, challenger, rival)
    room = (await repo.availability_of(tx.db, player_id)).room
    recent = await repo.offers_made_by(tx.db, player_id, tx.now - KEPT_MS)
    for earlier in recent:
        if earlier.is_open(tx.now) and (earlier.rival.id, earlier.game, earlier.room) == (rival.id, game.id, room):
            return earlier.shown(tx.now)
        await _end(tx, earlier, "cancelled")
    await _check_limits(tx, recent, rival)
    hidden = bool(await blocked_pairs(tx.db, [player_id, rival.id]))
    offer = Offer(new_id(tx.wall), game.id, challenger, rival, "open", tx.now, hidden, room)
    await repo.add_offer(tx.db, offer)
    return _announce(tx, offer)


async def accept(tx: Transaction, rooms: Rooms, player_id: str, offer_id: str) -> Room | Error:
    offer = await _known_offer(tx, player_id, offer_id)
    players = [offer.challenger.id, offer.rival.id]
    await tx.db.lock(*players)
    if player_id != offer.rival.id or not offer.is_open(tx.now) or await blocked_pairs(tx.db, players):
        raise Refusal.of("not_now.offer_ended")
    challenger = await repo.availability_of(tx.db, offer.challenger.id)
    if challenger.room not in (None, offer.room):
        await _end(tx, offer, "cancelled")
        # Raised, it would undo the ending.
        return Error.of(Refusal.of("not_now.challenger_gone", name=offer.challenger.name))
    if not challenger.connected:
        raise Refusal.of("not_now.challenger_away", name=offer.challenger.name)
    if not await _end(tx, offer, "accepted"):
        raise Refusal.of("not_now.offer_ended")
    room = await rooms.open(tx, "private", GAMES[offer.game], 2, "winnable", Settings(), public=False)
    for player in players:
        await rooms.seat(tx, room, player, ready=True)
    return await rooms.settle(tx, room)


async def _check_rival(tx: Transaction, contests: Contests, challenger: Player, rival: Player) -> None:
    if rival.id == challenger.id:
        raise Refusal.of("unknown_player.yourself")
    availability = await repo.availability_of(tx.db, rival.id)
    if availability.banned:
        raise Refusal.of("not_now.rival_banned", name=rival.name)
    if availability.house_bot:
        raise Refusal.of("not_now.house_bot", name=rival.name)
    if rival.id in {it.id for it in await blocked_by(tx.db, challenger.id)}:
        raise Refusal.of("not_now.blocked", name=rival.name)
    try:
        await contests.check_free(tx.db, rival.id)
    except Refusal as refusal:
        if refusal.code != "run_in_progress":
            raise
        raise Refusal.of("not_now.rival_playing", name=rival.name) from None


async def decline(tx: Transaction, player_id: str, offer_id: str) -> Duel:
    """Or cancel, for its challenger. One that has ended already says how it did."""
    offer = await _known_offer(tx, player_id, offer_id)
    ended = await _end(tx, offer, "declined" if player_id == offer.rival.id else "cancelled")
    return ended or (await _known_offer(tx, player_id, offer_id)).shown(tx.now)


async def cancel_offers_of(tx: Transaction, player_id: str) -> None:
    """Those that they have made or been sent."""
    for offer in await repo.open_offers_of(tx.db, player_id):
        await _end(tx, offer, "cancelled")


async def show_offers_again(tx: Transaction, player_id: str) -> None:
    for offer in await repo.open_offers_of(tx.db, player_id):
        _announce(tx, offer)


async def offers_shown_to(at: Snapshot, player_id: str) -> list[DuelOffer]:
    offers = await repo.open_offers_of(at.db, player_id)
    return [it.shown(at.now) for it in offers if it.is_open(at.now) and player_id in it.told]


async def expire(tx: Transaction) -> None:
    for offer in await repo.open_offers_made_before(tx.db, tx.now - OPEN_MS, BATCH):
        await _end(tx, offer, "expired")
    await repo.delete_ended_offers(tx.db, tx.now - KEPT_MS)


async def _check_limits(at: Snapshot, recent: list[Offer], rival: Player) -> None:
    unwanted = [it for it in recent if it.state != "accepted"]
    to_rival = [it.state for it in unwanted if it.rival.id == rival.id]
    if len(unwanted) >= MOST_MADE:
        raise Refusal.of("rate_limited.offers")
    if len(to_rival) >= MOST_TO_ONE_RIVAL or to_rival.count("declined") >= MOST_DECLINED_BY_ONE_RIVAL:
        raise Refusal.of("rate_limited.same_rival", name=rival.name)
    if sum(it.rival.id == rival.id for it in await offers_shown_to(at, rival.id)) >= MOST_TO_ANSWER:
        raise Refusal.of("rate_limited.sought_after", name=rival.name)


async def _known_offer(at: Snapshot, player_id: str, offer_id: str) -> Offer:
    offer = await repo.find_offer(at.db, offer_id)
    if offer is None or player_id not in offer.told:
        raise Refusal.of("not_now.offer_ended")
    return offer


async def _end(tx: Transaction, offer: Offer, state: OfferState) -> Duel | None:
    """None if it had ended already."""
    ended = offer.state == "open" and await repo.end_offer(tx.db, offer.id, state)
    return _announce(tx, replace(offer, state=state)) if ended else None


def _announce(tx: Transaction, offer: Offer) -> Duel:
    shown = offer.shown(tx.now)
    tx.tell(offer.told, shown)
    return shown
