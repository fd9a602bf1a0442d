"""The terminal loses no account unawares."""

import io

import pytest

from kabal_cli.play import account
from kabal_cli.play.sign_in import signed_in
from kabal_cli.storage.accounts import Accounts
from kabal_engine import Refusal


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))


async def test_a_recovery_code_whose_token_was_never_saved_works_again(world):
    ada = await world.player("ada")
    code = (await ada.ask("code", purpose="recovery"))["code"]
    async with signed_in(world.url, None, code=code) as first:
        with Accounts.edit() as accounts:
            accounts.forget(first.server, first.token)
    async with signed_in(world.url, None, code=code) as second:
        assert second.token == first.token


async def test_a_device_that_was_signed_out_is_told_so_and_becomes_no_stranger(world):
    async with signed_in(world.url, "ada") as laptop:
        code = await laptop.account.link_code()
    phone = await world.client(code=code)
    await phone.account.rename("Adelheid")
    await phone.account.revoke()
    with pytest.raises(Refusal, match="signed out of ada"):
        async with signed_in(world.url, None):
            pass
    assert await world.query("SELECT name FROM players") == [{"name": "Adelheid"}]


@pytest.mark.parametrize(
    "ends_the_code", [account.new_recovery_code, lambda client, yes: account.revoke_devices(client, None, yes=yes)]
)
async def test_the_written_down_code_ends_only_if_the_user_agrees(world, monkeypatch, capsys, ends_the_code):
    ada = await world.client("ada")
    await ada.account.recovery_code()
    before = await world.query("SELECT digest FROM codes")
    monkeypatch.setattr("sys.stdin", Terminal("\ny\n"))
    with pytest.raises(Refusal, match="Nothing has been changed"):
        await ends_the_code(ada, yes=False)
    assert "will stop working" in capsys.readouterr().err
    assert await world.query("SELECT digest FROM codes") == before
    await ends_the_code(ada, yes=False)
    assert await world.query("SELECT digest FROM codes") != before
