"""Two real nodes on one PostgreSQL and one Redis."""

import asyncio

import asyncpg

from kabal_client import Api
from tests.support import known_server
from tests.support.crowd import ENV
from tests.support.services import free_port


class Cluster:
    """Real nodes in processes of their own. The second one's clocks are seven seconds out."""

    def __init__(self, shell, settings):
        self.shell, self.settings, self.ports, self.nodes = shell, settings, [free_port(), free_port()], [None, None]

    async def start(self, *indexes, **env):
        async def start_one(index):
            flags = ["--database", self.settings["database"], "--redis", self.settings["redis"]]
            options = {
                "port": self.ports[index],
                "program": known_server.COMMAND,
                "SKEW_MS": str(7000 * index),
                **ENV,
                **env,
            }
            self.nodes[index] = await asyncio.to_thread(self.shell.serve, *flags, **options)

        await asyncio.gather(*map(start_one, indexes))

    def api(self, index):
        return Api(self.nodes[index].url)

    async def table(self, name):
        connection = await asyncpg.connect(self.settings["database"])
        try:
            return await connection.fetch(f"SELECT * FROM {name}")
        finally:
            await connection.close()

    async def check(self, crowd):
        """Every race ends, with nothing lost and everything settled once."""
        await crowd.wind_down()
        crowd.check_nothing_lost(await self.table("journal"), await self.table("logs"))
        crowd.check_results(await self.table("runs"))
        rebuilt = await asyncio.to_thread(self.shell.json, "admin", "rebuild", "--database", self.settings["database"])
        assert rebuilt == [{"ratings": 0, "entries": 0}]
