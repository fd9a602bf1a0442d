"""Names that release 1.0 stored, with the keys that it gave them."""

import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import create_engine

from kabal_engine import Refusal
from kabal_server.store.migrations.versions import v002_name_looks


@pytest.mark.sqlite_only
async def test_they_still_sign_in_and_now_keep_their_look_alikes_out(world):
    players = await world.players("Carl", "first", "second")
    await world.stop()
    with closing(sqlite3.connect(world.settings["data"] / "kabal.sqlite3")) as db, db:
        for old, *stored in [("first", "Ϲarl", "oarl", "ʃarl"), ("second", "Ϲid", "oid", "ʃid")]:
            db.execute("UPDATE players SET name = ?, name_key = ?, name_look = ? WHERE name = ?", (*stored, old))
    engine = create_engine(f"sqlite:///{world.settings['data'] / 'kabal.sqlite3'}")
    with engine.begin() as connection, Operations.context(MigrationContext.configure(connection)):
        v002_name_looks.upgrade()
    engine.dispose()
    await world.start()

    for player, name in zip(players, ["Carl", "Ϲarl", "Ϲid"], strict=True):
        await world.back(player)
        assert (await world.get(f"/api/profile?player={quote(name)}"))[1]["player"]["id"] == player.id
    for name in ("Cid", "ϲid", "Ϲarl"):
        with pytest.raises(Refusal, match="is taken"):
            await world.client(name)
