"""Those who had gone from a club before the server kept the time of that."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.clock import FakeClock

RELEASE = Path(__file__).parents[2] / "released/1.1"


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("closed", "table"), [(False, ["cy", "bob"]), (True, ["bob", "cy"])])
async def test_they_do_not_lead_a_season_that_has_yet_to_end(world, tmp_path, closed, table):
    (old := tmp_path / "old").mkdir()
    (old / "kabal.sqlite3").write_bytes(gzip.decompress((RELEASE / "site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(old / "kabal.sqlite3")) as db, db:
        change = "UPDATE club_members SET role = ? WHERE player_id = (SELECT id FROM players WHERE name = ?)"
        db.executemany(change, [("removed", "Åse"), ("left", "bob")])
        db.execute("UPDATE club_seasons SET last_day = '2199-01-01'")
        ((code,),) = db.execute("UPDATE clubs SET closed = ? RETURNING code", [closed]).fetchall()
    await world.stop()
    world.clock = FakeClock(json.loads((RELEASE / "site.json").read_bytes())["at"])
    await world.start(data=old)
    assert [it["name"] for it in (await world.get(f"/api/season?club={code}"))[1]["standings"]] == table
