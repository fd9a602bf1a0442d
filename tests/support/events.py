"""A tournament on a `World`, driven over raw sockets."""

from kabal_engine import Position, play_back
from kabal_protocol.scoring import free_cards
from kabal_server.contests.repo import set_status
from kabal_server.tournaments.referrals import refer_ruling
from kabal_server.tournaments.tournament import RESULT_MS
from tests.support import wins


class Event:
    def __init__(self, world, organiser, created):
        self.world, self.organiser = world, organiser
        self.code, self.join_code = created["code"], created["join_code"]

    @classmethod
    async def create(cls, world, *players, **choices):
        organiser = await world.player(choices.pop("organiser", "olga"))
        created = await organiser.ask("create_tournament", **{"name": "Friday", "game": "eight-off", **choices})
        assert created["type"] == "tournament", created
        event = cls(world, organiser, created)
        await event.join(*players)
        return event

    async def join(self, *players):
        for player in players:
            answer = await player.ask("join_tournament", code=self.join_code)
            assert answer["type"] == "tournament", answer
        return answer if players else None

    async def direct(self, action, **fields):
        answer = await self.organiser.ask("direct", code=self.code, action=action, **fields)
        assert answer["type"] == "tournament", answer
        return answer

    async def refused(self, action, **fields):
        answer = await self.organiser.ask("direct", code=self.code, action=action, **fields)
        assert answer["type"] == "error", answer
        return answer["key"]

    async def refer(self, run, status, **options):
        """Give a run a status, as a moderator or the server would. Returns what that does to the table."""

        async def work(db):
            effect = await refer_ruling(db, run, status, **options)
            await set_status(db, run, status, None)
            return effect

        effect = await self.world.node.store.write(work)
        await self.world.wait(2)
        return effect

    async def state(self):
        await self.world.idle()
        status, shown = await self.world.get(f"/api/tournament?code={self.code}")
        assert status == 200, shown
        return shown

    async def points(self):
        return [(row["name"], row["points"]) for row in (await self.state())["standings"]]

    async def ranks(self):
        return [(row["rank"], row["name"]) for row in (await self.state())["standings"]]

    async def own(self, player):
        return (await player.ask("tournament", code=self.code))["you"]

    async def dealt(self, *players):
        """Wait for these players' next cards, in whichever races they are."""
        await self.world.wait(0.25)
        await self.rested(*players)
        contests = [(await player.get("countdown", tournament=self.code))["contest"] for player in players]
        await self.world.wait(self.world.node.settings.countdown)
        for player, contest in zip(players, contests, strict=True):
            await player.get("run", contest=contest)

    async def rested(self, *players):
        """Let the moment pass that they are given to read a result."""
        (ready,) = await self.world.query(
            "SELECT max(ready_at) AS at FROM tournament_members WHERE tournament = :code AND player_id IN :players",
            code=self.code,
            players=[it.id for it in players],
        )
        if 0 < (left := ready["at"] - self.world.node.play_clock.now()) <= RESULT_MS:
            await self.world.wait(max(left / 1000, 0.25))

    async def finish(self, *players, cards=None):
        """Each gets some cards home beyond the free ones, and resigns. By default each gets one more than the next."""
        for player, count in zip(players, cards or range(len(players), 0, -1), strict=True):
            await player.play(await self._line_to(player, count))
            await player.resign()
        await self.world.idle()

    async def round(self, *players, cards=None):
        await self.direct("start_round")
        await self.world.deal(*players)
        await self.finish(*players, cards=cards)

    async def _line_to(self, player, cards):
        (deal,) = await self.world.query("SELECT seed, deal FROM contests WHERE id = :id", id=player.run["contest"])
        record = next(
            it for it in wins.RECORDS if (it.game.id, it.deal) == (player.run["game"], deal["seed"] or deal["deal"])
        )
        positions = play_back(Position.start(record.game, record.deal), record.moves).positions
        cards += free_cards(positions[0]) if cards else 0
        return wins.line(record)[: next(moves for moves, it in enumerate(positions) if it.table.home >= cards)]
