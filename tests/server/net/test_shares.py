"""Who pays for a request, what a greedy player waits for, and that honest crowds are not refused."""

import asyncio
from types import SimpleNamespace

import pytest

from kabal_engine import Refusal
from kabal_server.core import turns
from kabal_server.core.rate_limit import Rate
from kabal_server.core.settings import ServerSettings
from kabal_server.core.turns import aside, current_bill, lane_of
from kabal_server.net.limits import shares
from kabal_server.net.limits.addresses import AddressLimits
from tests.support.world import eventually, http_get


class Timed:
    """Shares on a clock that only work and pauses move."""

    def __init__(self, monkeypatch):
        self.now, self.pauses = 100.0, []
        for module in (shares, turns):
            monkeypatch.setattr(module, "perf_counter", lambda: self.now)
        monkeypatch.setattr(shares, "asyncio", SimpleNamespace(**{**vars(asyncio), "sleep": self.take}))
        self.shares = shares.Shares(ServerSettings(), lambda lane, worked, queued, paused: self.pauses.append(paused))

    async def take(self, seconds):
        await asyncio.sleep(0)
        self.now += seconds

    async def refused(self, seconds, player="ada", connection="1"):
        with pytest.raises(Refusal):
            async with self.shares.bill("venue", player, connection):
                await self.take(seconds)
                raise Refusal.of("not_found")


async def test_a_players_sockets_have_one_share_which_refusals_use_up(monkeypatch):
    timed = Timed(monkeypatch)
    await asyncio.gather(*(timed.refused(0.5, connection=str(number)) for number in range(100)))
    assert timed.pauses[:6] == [0] * 6
    assert timed.pauses[7:] == [1.5] * 93
    await timed.refused(0.5, player="neighbour")
    assert timed.pauses[-1] == 0


async def test_no_pause_outlasts_a_clients_patience_and_a_worker_is_not_paid_for_twice(monkeypatch):
    timed = Timed(monkeypatch)
    async with timed.shares.bill("venue", "ada", "1"):
        with aside():
            await asyncio.create_task(timed.refused(0, connection="another device"))
            await timed.take(60)
    await timed.refused(60)
    await timed.refused(0)
    assert timed.pauses == [0, 0, 0, shares.LONGEST_PAUSE_SECONDS]


async def test_the_store_knows_whose_work_it_does(world):
    ada, lanes, store = await world.player("ada"), [], world.node.store
    await world.idle()
    for name in ("read", "write"):
        do = getattr(store, name)
        setattr(store, name, lambda work, do=do, **options: lanes.append(current_bill().lane) or do(work, **options))

    async def paying(request):
        lanes.clear()
        await request
        return {lane[:3] for lane in lanes if lane[0] != "server"}

    hers = lane_of("127.0.0.1", ada.id)
    assert await paying(ada.refused("join_room", code="NONE")) == {hers}
    assert await paying(ada.ask("races")) == {hers}
    assert await paying(world.get("/api/races")) == {("clients", "127.0.0.1", "")}
    assert hers in await paying(http_get(world.url, "/api/races", Authorization=f"Bearer {ada.token}"))
    assert not any(ada.token in lane for lane in lanes)


async def test_slow_reads_from_one_address_leave_connections_for_others(world):
    ada, go_on = await world.player("ada"), asyncio.Event()

    async def read(player):
        async with world.node.limits.shares.bill("greedy", player):
            await world.node.store.read(lambda db: go_on.wait())

    slow = asyncio.gather(*(read(str(number)) for number in range(40)))
    assert (await ada.ask("practice", game="eight-off", deal=1))["type"] == "run"
    assert (await world.get("/api/races"))[0] == 200
    go_on.set()
    await slow


@pytest.mark.sqlite_only
async def test_a_bystanders_write_overtakes_those_of_many_accounts_at_one_address(world):
    order, store = [], world.node.store
    await world.idle()

    async def write(address, player):
        async def work(db):
            order.append(address)

        async with world.node.limits.shares.bill(address, player, ""):
            await store.write(work)

    await asyncio.gather(*(write("greedy", str(number)) for number in range(100)), write("bystander", "bob"))
    assert order.index("bystander") == 1


async def test_overload_is_logged_once_a_minute_and_takes_no_node_from_its_balancer(world, caplog):
    async def shown():
        status, _, body = await http_get(world.url, "/readyz")
        return status, body, b"kabal_overloaded 1.0" in (await http_get(world.url, "/metrics"))[2]

    assert await shown() == (200, b"ok\n", False)
    world.node.metrics.served(lane_of("192.0.2.1", "greedy"), 900, 0, 0)
    for _ in range(50):
        world.node.metrics.served(lane_of("192.0.2.1", "greedy"), 0, 0, 3)
        world.node.metrics.served(lane_of("192.0.2.2", "bob"), 0, 2, 0)
    slowed, overloaded = (record.getMessage() for record in caplog.records if record.levelname == "WARNING")
    assert slowed.startswith("Player greedy at 192.0.2.1")
    assert overloaded.endswith("900.0 s, was for 192.0.2.1.")
    assert await shown() == (200, b"overloaded\n", True)
    await world.wait(60)
    assert await shown() == (200, b"ok\n", False)


@pytest.mark.settings(guess_burst=2)
async def test_a_replaced_link_is_one_guess_however_often_it_is_opened(world):
    ada, bob = await world.players("ada", "bob")
    made = await ada.ask("create_tournament", name="Cup", game="eight-off")
    for spelling in ("OLDLINK", "oldlink", "old-link"):
        assert (await http_get(world.url, f"/j/{spelling}"))[0] == 404
        assert await bob.refused("join_tournament", code=spelling) == "unknown_tournament"
    assert (await bob.ask("join_tournament", code=made["join_code"]))["type"] == "tournament"


@pytest.mark.settings(guess_burst=2)
async def test_a_guesser_stops_neither_members_nor_the_code_that_a_venue_is_using(world):
    ada, bob, cy, guesser = await world.players("ada", "bob", "cy", "guesser")
    made = await ada.ask("create_tournament", name="Cup", game="eight-off")
    club, room = (await ada.ask("create_club", name="Kings"))["code"], await world.room(guesser, seats=2)
    await bob.ask("join_tournament", code=made["join_code"])
    for code in "AB":
        assert await guesser.refused("join_room", code=code) == "unknown_room"
    assert await guesser.refused("tournament", code=made["code"]) == "rate_limited"
    assert await cy.refused("join_room", code=room) == "rate_limited"
    assert (await http_get(world.url, f"/api/season.csv?club={club}&code={made['join_code']}"))[0] == 429
    assert (await cy.ask("join_tournament", code=made["join_code"]))["type"] == "tournament"
    assert (await ada.ask("club", code=club))["type"] == "club"
    assert (await ada.ask("direct", code=made["code"], action="start_round"))["type"] == "tournament"


@pytest.mark.settings(guess_burst=2)
async def test_guesses_that_are_made_at_once_are_all_paid_for(world):
    guessers = await world.players(*(f"guesser{number}" for number in range(8)))
    answers = await asyncio.gather(*(it.refused("join_room", code=f"X{n}") for n, it in enumerate(guessers)))
    await world.wait(10 * (answers.count("unknown_room") - 2))
    assert await guessers[0].refused("join_room", code="Y") == "rate_limited"
    await world.wait(10)
    assert await guessers[0].refused("join_room", code="Y") == "unknown_room"


async def test_the_largest_tournament_fits_behind_one_address_but_accounts_still_run_out(world):
    limits, settings = world.node.limits, world.node.settings
    for _ in range(settings.max_entrants):
        await limits.new_account("venue")
        assert limits.enter("venue")
    assert await limits.spend("accounts venue", *_rest_of(settings))
    with pytest.raises(Refusal, match="Too many new players"):
        await limits.new_account("venue")


def _rest_of(settings):
    rate = Rate(settings.account_burst, settings.accounts_per_hour / 3600)
    return rate, settings.account_burst - settings.max_entrants


def test_a_few_addresses_cannot_take_every_connection():
    settings = ServerSettings()
    limits = AddressLimits(settings, None, None, None)
    taken = [sum(limits.enter(str(address)) for _ in range(settings.connections_per_address)) for address in range(8)]
    assert taken == [5000, 5000, 5000, 2500, 1250, 625, 313, 156]


@pytest.mark.settings(connections_per_address=1)
async def test_a_socket_counts_until_what_it_asked_for_is_done(world):
    ada, go_on = await world.player("ada"), asyncio.Event()
    session = world.node.sessions[ada.id]
    session.enqueue(go_on.wait)
    ada.socket.transport.abort()
    await eventually(lambda: not session.open)
    assert not world.node.limits.enter("127.0.0.1")
    go_on.set()
    await world.idle()
    await world.back(ada)
