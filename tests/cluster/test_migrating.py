import asyncio
import shutil

import asyncpg
import pytest

from kabal_server.store import schema
from kabal_server.store.postgres_schema import migrate_postgres

pytestmark = pytest.mark.cluster
LATER = """
from alembic import op
revision, down_revision = "v900", "{latest}"
def upgrade():
    op.execute("CREATE INDEX later_runs ON runs (ms)")
    op.execute("CREATE INDEX later_players ON players (bot)")
"""


async def test_a_migration_gives_way_to_a_running_nodes_transaction_rather_than_deadlock(
    services, tmp_path, monkeypatch
):
    url = services.new_cluster()["database"]
    await migrate_postgres(url)
    script = LATER.format(latest=schema.revisions()[-1])
    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    (schema.MIGRATIONS / "versions/v900_later.py").write_text(script)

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
