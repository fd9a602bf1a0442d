"""A player who has been told that they are in the queue is paired, whatever fails next."""

from kabal_server.core.database import StoreUnavailable
from kabal_server.modes.matchmaking import matchmaker


async def test_an_outage_just_after_joining_the_queue_does_not_leave_a_player_unpaired(world, monkeypatch):
    async def outage(at, player_id):
        raise StoreUnavailable("The connection has closed.")

    ada, bob = await world.players("ada", "bob")
    with monkeypatch.context() as patch:
        patch.setattr(matchmaker, "_ticket_of", outage)
        assert (await ada.ask("queue", game="eight-off"))["type"] == "queued"
        await world.idle()
    await bob.ask("queue", game="eight-off")
    await world.wait(1)
    await world.deal(ada, bob)
    assert await ada.all("error") == []
