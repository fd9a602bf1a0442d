import asyncio
import shutil

import asyncpg
import pytest

from kabal_engine import Refusal
from kabal_server.store import postgres_schema, schema
from kabal_server.store.postgres_schema import migrate_postgres

pytestmark = pytest.mark.cluster
LATER = """
from alembic import op
revision, down_revision = "v900", "{latest}"
def upgrade():
    op.execute("CREATE INDEX later_runs ON runs (ms)")
    op.execute("CREATE INDEX later_players ON players (bot)")
"""


@pytest.fixture
async def url(services, tmp_path, monkeypatch):
    """Of a database that is one migration behind."""
    url = services.new_cluster()["database"]
    await migrate_postgres(url)
    script = LATER.format(latest=schema.revisions()[-1])
    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    (schema.MIGRATIONS / "versions/v900_later.py").write_text(script)
    return url


async def test_a_node_does_not_migrate_while_one_that_could_not_go_on_is_alive(url, monkeypatch):
    monkeypatch.setattr(postgres_schema, "LAST_TO_STOP", schema.revisions()[-2])
    node = await asyncpg.connect(url)
    await node.execute("INSERT INTO nodes (id, beat_at) VALUES ('older', 7)")
    with monkeypatch.context() as patch:
        # Its heartbeat comes during the wait, with play time standing still.
        patch.setattr(asyncio, "sleep", lambda _: node.execute("UPDATE nodes SET beat_at = 7"))
        with pytest.raises(Refusal, match="Stop them all"):
            await migrate_postgres(url)
    assert await node.fetchval("SELECT version_num FROM alembic_version") == schema.revisions()[-2]

    monkeypatch.setattr(postgres_schema, "BEAT_SECONDS", 0)
    await migrate_postgres(url)  # It has been killed, and has left its row.
    assert await node.fetchval("SELECT version_num FROM alembic_version") == "v900"
    await node.close()


async def test_a_migration_gives_way_to_a_running_nodes_transaction_rather_than_deadlock(url):
    node = await asyncpg.connect(url)
    async with node.transaction():
        await node.execute("UPDATE players SET queued = NULL")
        migrating = asyncio.create_task(migrate_postgres(url))
        while not await node.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
        await node.execute("UPDATE runs SET epoch = 0")
    await migrating
    assert await node.fetchval("SELECT version_num FROM alembic_version") == "v900"
    await node.close()
