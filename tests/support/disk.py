"""A full disk, as a server on SQLite meets it."""


async def fill_disk(world):
    async def fill(db):
        while await db.value("SELECT freelist_count FROM pragma_freelist_count"):  # The migrations leave some.
            await db.run("INSERT INTO secrets (name, value) VALUES (random(), hex(zeroblob(2048)))")
        await db.run("PRAGMA max_page_count = 1")

    await world.node.store.write(fill)


async def free_disk(world):
    await world.node.store.write(lambda db: db.run("PRAGMA max_page_count = 1000000"))
