"""The real commands, against a server whose clock the test moves."""

import asyncio

import pytest

from tests.support import wins

RECORD = wins.secret("eight-off")[0]


@pytest.fixture
def kabal(world, shell):
    shell.env |= {"KABAL_SERVER": world.url, "KABAL_DATA": str(world.settings["data"])}
    return lambda *arguments, **options: asyncio.to_thread(shell.run, *arguments, **options)


@pytest.mark.settings(max_page=2)
async def test_a_daily_is_played_closed_and_audited_and_a_doctored_board_is_caught(world, kabal):
    won = await kabal("daily", "eight-off", "--name", "Åse", input=str(RECORD))
    assert "kabal Eight Off 2030-03-14 🟩🟩🟩🟩🟩" in won.stdout
    await kabal("daily", "eight-off", "--name", "bob", input=f"{' '.join(wins.line(RECORD)[:-5])} resign")
    cy, di = await world.players("cy", "di")
    for player in (cy, di):
        await player.ask("daily", game="eight-off")
        await world.win(player)
    await kabal("admin", "strike", cy.run["run"], "--reason", "A second account.")
    assert "A second account." not in (await kabal("history", "cy")).stdout
    await kabal("account", "link", (await cy.ask("code", purpose="link"))["code"])
    for command in (["daily", "--status"], ["history"]):
        told = (await kabal(*command, "--name", "cy")).stdout
        assert told.count("A second account.") == told.count("This run has been struck: A second") == 1
    await di.ask("delete_account", confirm="di")
    assert "[still_open]" in (await kabal("audit", "eight-off", "--date", "2030-03-14")).stderr

    await world.wait(86400)
    honest = await kabal("audit", "eight-off")
    assert (honest.returncode, "4 runs" in honest.stdout) == (0, True)
    assert "cy (struck): A second account." in honest.stdout
    assert "The deal was fair" in (await kabal("practice", "--name", "Åse", "--deal", 1)).stdout
    assert "cy (struck)\n" in (await kabal("audit", "eight-off")).stdout
    assert (await kabal("audit", "eight-off", "--key", "0" * 64)).returncode == 1

    for doctoring, caught in [
        (
            "UPDATE entries SET score = 0 WHERE player_id IN (SELECT id FROM players WHERE name = 'bob')",
            "bob at rank 1",
        ),
        (
            "DELETE FROM entries WHERE player_id IN (SELECT id FROM players WHERE name = 'Åse')",
            "Åse should be at rank 1",
        ),
        ("UPDATE runs SET foundation = 52, outcome = 'won' WHERE outcome = 'resigned'", "do not give the result"),
    ]:
        await world.node.store.write(lambda db, doctoring=doctoring: db.run(doctoring))
        doctored = await kabal("audit", "eight-off")
        assert (doctored.returncode, caught in doctored.stdout) == (1, True), doctored.stdout


async def test_a_challenge_and_the_commands_that_read_its_results(world, kabal):
    made = await kabal("challenge", "eight-off", "--name", "ada", input=str(RECORD))
    code = made.stdout.partition("--join ")[2].split()[0]
    taken = await kabal("challenge", "--join", code, "--name", "bob", input="resign")
    assert "2  bob     resigned" in taken.stdout
    await world.wait(48 * 3600)
    for arguments, expected in [
        (["challenge", "--status", code], "closed"),
        (["watch", code], "ada's replay"),
        (["profile", "ada", "--vs", "bob"], "Eight Off  1    0      0"),
        (["profile"], "bob, here since"),
        (["history", "ada"], "challenge  1  won"),
        (["daily", "--status"], "The next are in 12 h 0 min"),
        (["replay"], "Saved"),
    ]:
        assert expected in (await kabal(*arguments)).stdout


async def test_an_account_is_linked_renamed_exported_recovered_and_deleted(world, kabal, shell):
    other = {"KABAL_HOME": str(shell.folder / "other")}
    await kabal("practice", "--name", "ada", input="resign")
    code = (await kabal("account", "link")).stdout.split()[-1]
    assert "plays as ada" in (await kabal("account", "link", code, **other)).stdout
    assert "now 李明" in (await kabal("account", "rename", "李明", **other)).stdout
    assert "1 runs" in (await kabal("account", "export")).stdout
    code = (await kabal("account", "recover")).stdout.split()[-1]
    await kabal("account", "recover", code, **other)
    assert "[bad_token]" in (await kabal("account", "devices")).stderr
    assert "deleted" in (await kabal("account", "delete", "--confirm", "李明", **other)).stdout
