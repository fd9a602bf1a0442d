import pytest

from kabal_cli.storage.commitments import DiskLocker
from kabal_client import DealChecked, connect
from kabal_client.fairness import Evidence
from kabal_client.link import dial
from kabal_engine import Position, Refusal
from kabal_engine.card import NAMES
from kabal_protocol.parts import PlayedMove
from tests.support import wins

RECORD, OTHER = wins.secret("easthaven")[:2]
TABLE = Position.start(RECORD.game, RECORD.deal).table


def lying(old, new):
    """Dials a server whose words are changed on the way."""

    async def lying_dial(url):
        link = await dial(url)
        receive = link.receive

        async def changed():
            return (frame := await receive()) and frame.replace(old.encode(), new.encode())

        link.receive = changed
        return link

    return lying_dial


async def resigned(client):
    run = await client.practice("easthaven")
    await client.play(run, "deal")
    await client.resign(run)
    return run


async def test_an_honest_deal_is_checked_unasked(world):
    ada = await world.client("ada")
    run = await resigned(ada)
    await ada.result(run)
    assert run.check == DealChecked(run.contest, None)


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (RECORD.deal, OTHER.deal, "does not match the commitment"),
        (f'"seed":"{RECORD.deal}"', '"seed":null', "does not match the commitment"),
        (f'"{NAMES[TABLE.columns[0][-1]]}"', f'"{NAMES[TABLE.stock[-1]]}"', "does not give the opening"),
        (f'"{NAMES[TABLE.stock[0]]}"', f'"{NAMES[TABLE.stock[-1]]}"', "cards that move 1 showed"),
    ],
)
async def test_a_dishonest_one_is_reported_loudly(world, caplog, old, new, fault):
    ada = await world.client("ada", dial=lying(old, new))
    run = await resigned(ada)
    with pytest.raises(Refusal, match=fault):
        await ada.result(run)
    assert "THE DEAL WAS NOT FAIR" in caplog.text


@pytest.mark.logs_errors
async def test_the_command_keeps_its_evidence_until_the_result_comes(world, tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    async with connect(world.url, name="ada", locker=DiskLocker(world.url)) as ada:
        run = await ada.practice("easthaven")
    await world.wait(25 * 3600)
    heard, options = [], {"locker": DiskLocker(world.url), "dial": lying(RECORD.deal, OTHER.deal)}
    ada = await world.client(token=ada.token, listener=heard.append, **options)
    await ada.until(lambda: isinstance(heard[-1], DealChecked))
    assert heard[-1] == DealChecked(run.contest, "the revealed seed does not match the commitment")


async def daily_by_two_on_one_computer(world, **second_options):
    """Each makes other moves. Returns the check that the first makes when they come back for the result."""
    tokens = []
    for name, moves, options in (("ada", ["deal", "undo"], {}), ("bob", ["deal", "deal"], second_options)):
        async with connect(world.url, name=name, locker=DiskLocker(world.url), **options) as client:
            run = await client.daily("easthaven")
            for move in moves:
                await client.play(run, move)
            await client.resign(run)
            tokens.append(client.token)
    await world.wait(25 * 3600)
    heard = []
    ada = await world.client(token=tokens[0], listener=heard.append, locker=DiskLocker(world.url))
    await ada.until(lambda: isinstance(heard[-1], DealChecked))
    return heard[-1]


async def test_two_accounts_on_one_computer_can_play_one_deal_in_different_ways(world, tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    assert (await daily_by_two_on_one_computer(world)).fault is None


@pytest.mark.logs_errors
async def test_what_the_second_of_them_was_shown_is_checked_too(world, tmp_path, monkeypatch):
    monkeypatch.setenv("KABAL_HOME", str(tmp_path / "home"))
    one, other = (NAMES[card] for card in TABLE.stock[7:9])
    checked = await daily_by_two_on_one_computer(world, dial=lying(f'"{one}","{other}"', f'"{other}","{one}"'))
    assert "cards that move 2 showed" in checked.fault


def test_one_run_may_not_be_told_in_two_ways():
    def told(run, move):
        return Evidence(game="easthaven", commitment=None, run=run, moves=[PlayedMove(move=move, shown=[])])

    for first_run, run, contradicted in ((None, "b", True), ("a", "a", True), ("a", "b", False)):
        evidence = told(first_run, "deal")
        evidence.add(told(run, "restart"))
        assert evidence.contradicted == contradicted
    evidence.add(told("b", "deal"))
    assert evidence.contradicted


def test_stored_evidence_of_two_runs_is_read():
    moves = [{"move": "deal", "shown": ["AS"]}]
    stored = {"game": "easthaven", "commitment": None, "run": "a", "moves": [], "other_runs": {"b": moves}}
    evidence = Evidence.model_validate(stored)
    assert (evidence.other_runs["b"][0].shown, evidence.model_extra) == (["AS"], {})
