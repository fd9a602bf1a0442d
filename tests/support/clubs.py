"""A club on a `World`, driven over raw sockets."""

from tests.support.events import Event
from tests.support.wire import Wire
from tests.support.world import http_get

WEEKLY = {"name": "Evening", "game": "eight-off", "weekday": "friday", "time": "19:00"}
SEASON = {"name": "Spring", "first": "2030-03-01", "last": "2030-05-31", "best": 2}


class Club:
    def __init__(self, world, organiser: Wire, created):
        self.world, self.organiser = world, organiser
        self.code, self.invitation = created["code"], created["invitation"]

    @classmethod
    async def found(cls, world, *members, organiser="olga", **fields):
        founder = await world.player(organiser)
        club = cls(world, founder, await _answered(founder, "create_club", **{"name": "Kabalen", **fields}))
        await club.join(*members)
        return club

    async def join(self, *players):
        for player in players:
            await _answered(player, "join_club", code=self.invitation)

    async def manage(self, action, **fields):
        return await _answered(self.organiser, "manage_club", code=self.code, action=action, **fields)

    async def refused(self, action, **fields):
        return await key_of(self.organiser, "manage_club", code=self.code, action=action, **fields)

    async def weekly(self, **fields):
        return (await _answered(self.organiser, "add_weekly", club=self.code, **WEEKLY | fields))["weeklies"][-1]["id"]

    async def season(self, **fields):
        return (await _answered(self.organiser, "set_season", club=self.code, **SEASON | fields))["seasons"][0]["id"]

    async def event(self, *players, **choices):
        choices = {"name": "Friday", "game": "eight-off", "rounds": 1, **choices}
        created = await _answered(self.organiser, "create_tournament", club=self.code, **choices)
        event = Event(self.world, self.organiser, created)
        await event.join(*players)
        return event

    async def played(self, *players, cards=None):
        """A tournament of one round, which they finish in this order."""
        event = await self.event(*players)
        await event.round(*players, cards=cards)
        return event

    async def read(self, query):
        status, shown = await self.world.get(f"/api/{query}?club={self.code}")
        assert status == 200, shown
        return shown

    async def table(self):
        return [(it["rank"], it["name"], it["points"]) for it in (await self.read("season"))["standings"]]

    async def made(self):
        """The starts of the tournaments that it has had made, oldest first."""
        return [it["starts"] for it in reversed((await self.read("tournaments"))["tournaments"])]

    async def file(self, name, **headers):
        status, _, body = await http_get(self.world.url, f"/api/{name}?club={self.code}", **headers)
        assert status == 200, body
        return body


async def ban(world, player):
    await world.node.store.write(lambda db: db.run("UPDATE players SET banned = TRUE WHERE id = :id", id=player.id))
    await world.wait(5)


async def key_of(player, request, /, **fields):
    answer = await player.ask(request, **fields)
    assert answer["type"] == "error", answer
    return answer["key"]


async def _answered(player, request, /, **fields):
    answer = await player.ask(request, **fields)
    assert answer["type"] != "error", answer
    return answer
