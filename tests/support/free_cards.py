"""A deal from whose opening table autoplay takes two cards, and players who leave it at that."""

from kabal_engine import Position
from kabal_engine.autoplay import safe_move
from kabal_protocol.scoring import free_cards

from . import wins

_DEALS = wins.secret("eight-off")
RECORD = next(it for it in _DEALS if free_cards(Position.start(it.game, it.deal)) == 2)


def deal_free_cards(world):
    """Make it the next secret deal of Eight Off."""
    dealt = world.dealer.dealt["eight-off"]
    dealt += [RECORD] * ((_DEALS.index(RECORD) - len(dealt)) % len(_DEALS))


async def resign_untouched(world, *players, resigns=True):
    """Each one's autoplay is 4 ms slower than the one before."""
    position, moves = Position.start(RECORD.game, RECORD.deal), []
    while move := safe_move(position):
        position = position.after(move)
        moves.append(str(move))
    for player in players:
        await world.wait(0.004)
        await player.play(moves)
        if resigns:
            await player.resign()
    await world.idle()
