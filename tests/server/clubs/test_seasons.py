import csv

import pytest

from tests.support.clubs import Club, ban


async def test_a_season_adds_up_the_best_events_and_follows_rulings(world):
    ada, bob, cy, guest = await world.players("=SUM(A1)", "Åse", "cy", "guest")
    club = await Club.found(world, ada, bob, cy)
    season = await club.season(best=2)
    await club.played(ada, guest, bob, cy)
    second = await club.played(bob, cy, ada)
    await club.played(cy, ada)
    await (await club.event(ada, bob)).direct("finish")
    rows = (await club.read("season"))["standings"]
    assert [(it["rank"], it["name"], it["points"], it["scores"], it["dropped"]) for it in rows if it["rank"] > 1] == [
        (3, "cy", 6, [1, 3, 3], [0])
    ]
    assert sorted(await club.table())[:2] == [(1, "=SUM(A1)", 8), (1, "Åse", 8)]

    await second.direct("strike", run=bob.run["run"], reason="Peeked")
    await club.season(season=season, best=3)
    assert await club.table() == [(1, "=SUM(A1)", 11), (2, "cy", 9), (3, "Åse", 4)]
    sheet = await club.file("season.csv")
    heading, *lines = csv.reader(sheet.decode("utf-8-sig").splitlines())
    assert (sheet[:3], heading[4]) == (b"\xef\xbb\xbf", f"2030-03-14 Friday ({second.code})")
    assert [it[:6] for it in lines[::2]] == [["1", "'=SUM(A1)", "11", "7", "3", "1"], ["3", "Åse", "4", "3", "1", ""]]


async def test_a_seasons_days_are_the_clubs_own(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob, zone="Pacific/Auckland")
    await club.played(ada, bob)
    season = await club.season(first="2030-03-01", last="2030-03-14")
    assert await club.table() == []
    await club.season(season=season, first="2030-03-15", last="2030-03-15")
    await club.season(name="Next", first="2030-04-01")
    assert await club.table() == [(1, "ada", 3), (2, "bob", 1)]


@pytest.mark.settings(max_page=2)
async def test_the_points_stay_when_members_are_deleted_banned_or_leave(world):
    ada, bob, cy, di = players = await world.players("ada", "bob", "cy", "di")
    club = await Club.found(world, *players)
    await club.season()
    await club.played(*players)

    await ada.ask("delete_account", confirm="ada")
    await ban(world, bob)
    await cy.ask("leave_club", code=club.code)
    assert await club.table() == [(1, "di", 1), (2, "Anonymous", 7)]
    assert (await cy.ask("season", club=club.code))["standings"][-1]["name"] == "cy"
    assert sorted(it["name"] for it in (await di.ask("club", code=club.code))["members"]) == ["bob", "di", "olga"]


async def test_every_tournament_of_a_busy_season_counts(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    await club.season(best=1)
    await club.played(ada, bob, cards=(0, 0))

    async def repeat(db, table, *unique):
        for row in await db.all(f"SELECT * FROM {table}"):
            for copy in range(1, 120):
                own = {name: row[name] + (copy if isinstance(row[name], int) else str(copy)) for name in unique}
                await db.insert(table, **dict(row) | own)

    await world.node.store.write(lambda db: repeat(db, "tournaments", "id", "code", "join_code"))
    await world.node.store.write(lambda db: repeat(db, "tournament_members", "tournament"))
    await world.node.store.write(lambda db: repeat(db, "contests", "id", "code"))
    await club.played(bob, ada)
    assert await club.table() == [(1, "bob", 3), (2, "ada", 2)]
