"""Saving tables, replays and exports, to a file or to standard output."""

import asyncio
import json

import pytest
from openpyxl import load_workbook

from tests.support.clubs import Club


@pytest.fixture
def kabal(world, shell):
    shell.env["KABAL_SERVER"] = world.url

    async def kabal(*arguments):
        done = await asyncio.to_thread(shell.run, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return kabal


@pytest.fixture
async def played(world):
    ada, bob = await world.players("Åse", "Mar 3")
    club = await Club.found(world, ada, bob)
    await club.season()
    return club, await club.played(ada, bob), ada.run["run"]


async def test_a_dash_is_standard_output_which_then_holds_nothing_else(kabal, shell, played):
    club, event, run = played
    await kabal("club", "join", club.invitation, "--name", "cy")
    assert json.loads(await kabal("account", "export", "-o", "-"))["runs"] == []
    assert run in json.dumps(json.loads(await kabal("replay", run, "-o", "-", "--json")))
    assert (
        json.loads(await kabal("tournament", "export", event.code, "-o", "-", "--format", "json"))["name"] == "Friday"
    )
    assert await kabal("club", "season", club.code, "-o", "-") == (await club.file("season.csv")).decode()
    assert (await kabal("tournament", "export", event.code, "--out=-")).splitlines()[2].startswith('2,"\'Mar 3",')
    assert not (shell.folder / "-").exists()


async def test_a_files_name_or_the_format_asks_for_a_workbook(kabal, shell, played):
    club, event, _ = played
    await kabal("tournament", "export", event.code, "--format", "xlsx")
    await kabal("tournament", "export", event.code, "-o", "cup.XLSX")
    await kabal("club", "season", club.code, "-o", "spring.xlsx")
    for name in (f"kabal-{event.code}.xlsx", "cup.XLSX", "spring.xlsx"):
        assert [it.value for it in load_workbook(shell.folder / name).active["B"]] == ["name", "Åse", "Mar 3"]
