"""Seeded evenings in which anything may happen. Each must come to an end, with a table that follows from its log."""

import random

import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from tests.support.events import Event
from tests.support.witness import seeds

FORMATS = {
    "series": {"rounds": 3, "drop": 1, "break_ms": 2000},
    "knockout": {"best_of": 3},
    "cup": {"rounds": 1, "qualifiers": 3, "break_ms": 0},
    "arena": {"duration_ms": 60_000},
}
RULINGS = ["start_round", "pause", "resume", "resume", "abort_round", "void_round", "replay_round"]
RULINGS += ["strike", "strike", "restore", "remove", "admit", "admit"]


class Evening:
    def __init__(self, world, event, players, chance):
        self.world, self.event, self.chance = world, event, chance
        self.players, self.away = {player.id: player for player in players}, set()

    async def step(self):
        steps = [self.finish_runs, self.rule, self.come_or_go, self.pass_time, self.moderate]
        await self.chance.choices(steps, weights=[5, 4, 3, 3, 2])[0]()
        if self.chance.random() < 0.02:
            await self.restart()

    async def finish_runs(self, share=0.6):
        await self.world.wait(3)
        for run in await self.world.query(
            "SELECT id, player_id, starts_at FROM runs WHERE outcome IS NULL ORDER BY player_id"
        ):
            player = self.players[run["player_id"]]
            if (
                player.id not in self.away
                and run["starts_at"] <= self.world.node.play_clock.now()
                and self.chance.random() < share
            ):
                synced = await player.ask("sync", run=run["id"])
                if not (synced["seq"] or synced["outcome"]):
                    await self.event.finish(player, cards=[self.chance.randrange(6)])

    async def rule(self):
        runs = [row["id"] for row in await self.world.query("SELECT id FROM runs ORDER BY created_wall, player_id")]
        answer = await self.event.organiser.ask(
            "direct",
            code=self.event.code,
            action=self.chance.choice(RULINGS),
            player=self.chance.choice(list(self.players)),
            round=self.chance.choice([None, 1, 2]),
            run=self.chance.choice([None, *runs[-3:], *runs[:1]]),
            reason="By chance.",
            confirm=self.chance.random() < 0.8,
        )
        assert answer.get("code") != "internal_error"

    async def moderate(self):
        ended = await self.world.query(
            """SELECT runs.id FROM runs JOIN contests ON contests.id = runs.contest_id
            WHERE outcome IS NOT NULL AND code IS NOT NULL ORDER BY runs.created_wall, player_id"""
        )
        if ended:
            run, status = self.chance.choice(ended[-4:])["id"], self.chance.choice(["held", "held", "ok", "struck"])
            effect = await self.event.refer(run, status, **{self.chance.choice(["confirm", "unattended"]): True})
            (shown,) = (it for it in (await Api(self.world.url).tournament_runs(self.event.code)).runs if it.run == run)
            assert effect.effect == "void" or (shown.status == status) == (effect.effect in ("follows", "already"))

    async def come_or_go(self):
        player = self.chance.choice(list(self.players.values()))
        request = self.chance.choice(["join_tournament"] * 3 + ["leave_tournament", "sit_out", "practice", "drop"])
        if player.id in self.away:
            await self.bring_back(player)
        elif request == "drop":
            self.away.add(player.id)
            await self.world.drop(player)
        elif request == "practice":
            await player.ask("practice", game="eight-off")
        else:
            await player.ask(request, code=self.event.join_code, out=self.chance.random() < 0.5)

    async def pass_time(self):
        await self.world.wait(self.chance.choice([0.25, 2, 20]))

    async def bring_back(self, player):
        self.away.discard(player.id)
        self.players[player.id] = await self.world.back(player)

    async def restart(self):
        await self.world.restart()
        self.event.organiser = await self.world.back(self.event.organiser)
        for player in list(self.players.values()):
            await self.bring_back(player)

    async def wind_up(self):
        """With everyone back and willing, nothing more should be needed of the organiser."""
        await self.restart()
        direct = {"code": self.event.code, "confirm": True}
        for player in self.players.values():
            await self.event.organiser.ask("direct", action="admit", player=player.id, **direct)
            await player.ask("join_tournament", code=self.event.join_code)
            await player.ask("sit_out", code=self.event.code, out=False)
        for action in ("resume", "start_round"):
            await self.event.organiser.ask("direct", action=action, **direct)
        for _ in range(80):
            if (shown := await self.event.state())["state"] == "finished":
                return shown
            await self.finish_runs(share=1)
            if not shown["racing"]:
                await self.world.wait(20)
        raise AssertionError(shown)


@pytest.mark.sqlite_only
@pytest.mark.settings(no_rate_limits=True)
@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("format", FORMATS)
async def test_any_evening_ends_with_the_table_that_its_log_gives(world, format, seed):
    players = []
    for name in ("ada", "bob", "cy", "di", "ed", "flo"):
        players.append(await world.player(name))
        await world.wait(0.001)  # So that their ids are in the same order every time.
    event = await Event.create(world, *players[:5], format=format, **FORMATS[format])
    await event.direct("start_round")
    evening = Evening(world, event, players, random.Random(f"{format} {seed}"))
    for _ in range(40):
        await evening.step()
    shown = await evening.wind_up()

    assert (await audit_tournament(Api(world.url), event.code)).faults == []
    assert all(match["winner"] for match in shown["bracket"])
    assert await world.query("SELECT id FROM contests WHERE code IS NOT NULL AND closed_wall IS NULL") == []
