"""A client whose answer was lost can learn whether its request was carried out, without having it carried out late."""

import pytest
from websockets.exceptions import ConnectionClosed

from kabal_server.core.database import StoreUnavailable

CLUB = {"name": "Kabalklubben", "id": "founding"}


async def test_one_that_was_carried_out_gets_its_answer(world):
    ada = await world.player("ada")
    founded = await ada.ask("create_club", **CLUB)
    again = await (await world.back(ada)).ask("create_club", **CLUB, withdrawn=True)
    assert again["code"] == founded["code"]
    assert len(await world.query("SELECT code FROM clubs")) == 1


async def test_one_that_was_not_never_is_even_if_its_first_copy_arrives_afterwards(world):
    ada = await world.player("ada")
    old, new = [await (await world.wire()).hello(token=ada.token, control="none") for _ in range(2)]
    assert (await new.ask("create_club", **CLUB, withdrawn=True))["code"] == "not_done"
    assert (await old.ask("create_club", **CLUB))["code"] == "not_done"
    assert await world.query("SELECT code FROM clubs") == []


@pytest.mark.parametrize(("request_type", "fields"), [("delete_account", {"confirm": "ada"}), ("ready", {})])
async def test_the_refusal_has_none_of_the_requests_effects(world, request_type, fields):
    ada = await world.player("ada")
    await world.room(ada, seats=2)
    for _ in range(2):
        assert (await ada.ask(request_type, **fields, id="once", withdrawn=True))["code"] == "not_done"
    assert (await ada.ask("ping"))["type"] == "ok"
    assert [bool(it["ready"]) for it in await world.query("SELECT ready FROM seats")] == [False]


async def test_what_was_done_is_not_reported_as_failed_when_its_answer_cannot_be_read(world, monkeypatch):
    async def outage(*_):
        raise StoreUnavailable("a test")

    ada, cup = await world.player("ada"), {"name": "Cup", "format": "series", "games": ["easthaven"], "id": "cup"}
    with monkeypatch.context() as patch:
        patch.setattr(world.node.store, "read", outage)
        await ada.send("create_tournament", **cup)
        with pytest.raises(ConnectionClosed):
            await ada.get(id="cup")
    assert (await (await world.back(ada)).ask("create_tournament", **cup, withdrawn=True))["name"] == "Cup"
