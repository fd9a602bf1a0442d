import pytest

from kabal_cli.host import house_bots


@pytest.mark.logs_errors
async def test_a_bots_fault_is_logged_and_a_refusal_is_not(world, monkeypatch, caplog):
    async def broken(client, level):
        raise ZeroDivisionError

    await house_bots.play_as(world.url, "no such token", "easy")
    assert "house bot" not in caplog.text
    monkeypatch.setattr(house_bots, "play_room", broken)
    await house_bots.play_as(world.url, (await world.player("bot", bot=True)).token, "easy")
    assert "A house bot stopped on an error" in caplog.text
    assert "ZeroDivisionError" in caplog.text
