"""What `ada` and the others do, and the phase and the actions that are right after each step.

These expectations are written here from the protocol, and are never copied from a state machine.
"""

import asyncio

from kabal_server.core.keys import derived_token
from tests.support.disk import fill_disk, free_disk
from tests.support.wire import PATIENCE
from tests.support.world import http_get

SCENARIOS = {}
GAME = "easthaven"
FREE = "begin watch"
PRACTISING = f"{FREE} move hint resign"
IN_ROOM = f"{FREE} leave"
RACING = "move resign leave"


def scenario(play):
    SCENARIOS[play.__name__] = play
    return play


async def to_the_cards(ada, *rivals):
    await ada.expect("countdown", "leave", waiting=False)
    await ada.world.deal(*rivals)
    await ada.expect("playing", RACING, run="race", answered=0)


async def start_room_race(ada):
    bob = await ada.other()
    await ada.ask("join_room", code=await ada.world.room(bob, game=GAME, seats=2))
    await ada.ask("ready")
    await bob.ask("ready")
    await to_the_cards(ada, bob)
    return bob


async def start_quick_match(ada):
    bob = await ada.other()
    await bob.ask("queue", game=GAME)
    await to_the_cards(ada, bob)
    return bob


@scenario
async def practice(ada):
    await ada.expect("idle", FREE)
    await ada.ask("practice", game=GAME, deal=1)
    await ada.expect("practising", PRACTISING)
    await ada.play("deal", "undo", "deal")
    await ada.expect("practising", PRACTISING, answered=3, pending=0)
    await ada.ask("practice", game="eight-off", deal=1)
    await ada.expect("practising", PRACTISING, answered=0)
    await ada.resign()
    await ada.expect("result", f"{FREE} dismiss")
    await ada.dismiss()
    await ada.expect("idle", FREE)


@scenario
async def room_race(ada):
    bob = await ada.other()
    await ada.ask("create_room", game=GAME)
    await ada.expect("room", f"{IN_ROOM} ready")
    await ada.ask("ready")
    await ada.expect("room", f"{IN_ROOM} unready")
    await ada.ask("ready", ready=False)
    await bob.ask("join_room", code=ada.state.room.code)
    await bob.ask("ready")
    await ada.expect("room", f"{IN_ROOM} ready", offers=1)
    await ada.ask("ready")
    await to_the_cards(ada, bob)
    await ada.play("deal")
    await ada.world.win(bob, after=100)
    await ada.expect("playing", RACING, answered=1, limit_ms=160_000)
    await ada.wait(61)
    await ada.expect("result", f"{IN_ROOM} ready rematch dismiss")
    await ada.dismiss()
    await ada.expect("room", f"{IN_ROOM} ready rematch")


@scenario
async def host_starts_early(ada):
    bob = await ada.other()
    await ada.ask("create_room", game=GAME, seats=4)
    await bob.ask("join_room", code=ada.state.room.code)
    await ada.expect("room", f"{IN_ROOM} ready")
    await bob.ask("ready")
    await ada.expect("room", f"{IN_ROOM} ready start")
    await ada.world.drop(bob)
    await ada.expect("room", f"{IN_ROOM} ready")
    bob = await ada.other(token=bob.token)
    await ada.ask("start")
    await to_the_cards(ada, bob)


@scenario
async def quick_match(ada):
    await ada.ask("queue", game=GAME)
    await ada.expect("queued", IN_ROOM)
    bob = await start_quick_match(ada)
    await ada.resign()
    await ada.expect("finished", f"{IN_ROOM} rematch dismiss")
    await bob.resign()
    await ada.expect("result", f"{IN_ROOM} rematch dismiss")
    await bob.ask("leave")
    await ada.expect("result", f"{IN_ROOM} dismiss")
    await ada.ask("queue", game=GAME)
    await ada.expect("queued", f"{IN_ROOM} dismiss")


@scenario
async def bot_race(ada):
    await ada.ask("race_bot", game=GAME, level="easy")
    await ada.expect("awaiting_rival", IN_ROOM)
    bot = await ada.other(
        token=await ada.world.node.store.read(lambda db: derived_token(db, "house", ada.state.rivals[0].id))
    )
    await to_the_cards(ada, bot)
    await bot.resign()
    await ada.expect("playing", RACING)
    await ada.resign()
    await ada.expect("result", f"{IN_ROOM} rematch dismiss")


@scenario
async def rematch(ada):
    bob = await start_room_race(ada)
    await bob.resign()
    await ada.resign()
    await ada.ask("rematch")
    await ada.expect("rematch_offered", f"{IN_ROOM} unready dismiss", offers=0)
    await bob.ask("rematch")
    await to_the_cards(ada, bob)
    await bob.resign()
    await ada.resign()
    await bob.ask("rematch")
    await ada.expect("result", f"{IN_ROOM} ready rematch dismiss", offers=1)
    await ada.ask("rematch")
    await ada.expect("countdown", "leave", offers=0)


@scenario
async def leave(ada):
    await ada.ask("queue", game=GAME)
    await ada.ask("leave")
    await ada.expect("idle", FREE)
    bob = await ada.other()
    await bob.ask("queue", game=GAME)
    await ada.wait(5)
    await ada.expect("idle", FREE)
    await ada.ask("queue", game=GAME)
    await ada.wait(0.25)
    await ada.expect("countdown", "leave")
    await ada.ask("leave")
    await ada.expect("idle", FREE)
    await ada.wait(3)
    await ada.expect("idle", FREE)
    bob = await start_room_race(ada)
    await ada.ask("leave")
    await ada.expect("finished", f"{FREE} dismiss")
    await bob.resign()
    await ada.expect("result", f"{FREE} dismiss")


@scenario
async def refused_while_queued(ada):
    await ada.ask("queue", game=GAME)
    await ada.ask("join_room", code="NOSUCH")
    await ada.expect("queued", IN_ROOM)
    await start_quick_match(ada)


@scenario
async def practice_while_queued(ada):
    await ada.ask("queue", game=GAME)
    await ada.ask("practice", game="eight-off", deal=1)
    await ada.play("TC-c")
    await ada.expect("queued", f"{PRACTISING} leave", run="practice", answered=1)
    await start_quick_match(ada)


@scenario
async def daily(ada):
    await ada.ask("queue", game=GAME)
    await ada.ask("daily", game=GAME)
    await ada.expect("playing", "move resign", run="daily")
    await ada.play("deal")
    await ada.resign()
    await ada.expect("finished", f"{FREE} dismiss", answered=1)
    await ada.wait(2 * 86_400)
    await ada.expect("result", f"{FREE} dismiss")


@scenario
async def challenge(ada):
    await ada.ask("create_challenge", game=GAME)
    await ada.expect("playing", "move resign", run="challenge")
    await ada.resign()
    bob = await ada.other()
    await bob.ask("join_challenge", code=ada.state.run.code)
    await bob.resign()
    await ada.expect("finished", f"{FREE} dismiss")
    await ada.ask("practice", game=GAME, deal=1)
    await ada.expect("practising", PRACTISING)


@scenario
async def watching(ada):
    bob, cy = await ada.other(), await ada.other()
    code = await ada.world.race(bob, cy, game=GAME)
    await ada.ask("watch", code=code)
    await ada.expect("watching", f"{FREE} stop_watching", watched_moves=0)
    await bob.play(["deal"])
    await ada.wait(1)
    await ada.expect("watching", f"{FREE} stop_watching", watched_moves=1)
    await ada.ask("practice", game=GAME, deal=1)
    await ada.expect("practising", PRACTISING)
    await ada.ask("watch", code=code)
    await cy.play(["deal"])
    await ada.wait(1)
    await ada.expect("watching", f"{PRACTISING} stop_watching", watched_moves=2)
    await ada.ask("watch", code=None)
    await ada.expect("practising", PRACTISING)


@scenario
async def waiting_for_a_deal(ada):
    dealer = ada.world.dealer
    dealer.dry = True
    await ada.ask("practice", game=GAME)
    await ada.expect("awaiting_deal", f"{FREE} leave", waiting=True)
    await ada.ask("leave")
    await ada.expect("idle", FREE, waiting=False)
    await ada.ask("practice", game=GAME)
    dealer.dry = False
    await ada.wait(1)
    await ada.expect("practising", PRACTISING, waiting=False)
    dealer.dry = True
    bob = await ada.other()
    await ada.ask("queue", game=GAME)
    await bob.ask("queue", game=GAME)
    await ada.wait(1)
    await ada.expect("queued", f"{PRACTISING} leave")
    dealer.dry = False
    await ada.wait(0.25)
    await to_the_cards(ada, bob)


@scenario
async def away(ada):
    bob = await start_room_race(ada)
    await ada.drop()
    await ada.play("deal", "undo")
    await ada.expect("playing", RACING, connection="reconnecting", pending=2)
    await ada.connect()
    await ada.expect("playing", RACING, answered=2, pending=0)
    await ada.drop()
    await ada.play("deal")
    await ada.wait(61)
    await bob.resign()
    await ada.connect()
    await ada.expect("result", f"{IN_ROOM} ready rematch dismiss", answered=2, pending=0)


@scenario
async def room_expires(ada):
    await ada.ask("create_room", game=GAME)
    await ada.wait(86_400)
    await ada.expect("idle", FREE)


@scenario
async def pause(ada):
    world = ada.world

    bob = await start_room_race(ada)
    with ada.uncut():  # A server that cannot save lets nobody in.
        await fill_disk(world)
        for seq, move in enumerate(["deal", "undo"] * 200, 1):
            await bob.send("move", run=bob.run["run"], seq=seq, move=move)
        await ada.hear_until("paused")
        ada.note("playing", RACING, connection="paused")
        await free_disk(world)
        async with asyncio.timeout(PATIENCE):
            while (await http_get(world.url, "/readyz"))[0] != 200:
                world.clock.advance(250)
        await bob.ask("ping")
        await ada.expect("playing", RACING)


@scenario
async def replaced(ada):
    await ada.ask("practice", game=GAME, deal=1)
    with ada.uncut():  # A client that missed the news would take the connection back.
        await ada.other(token=ada.token)
        await ada.hear_until("error")
        await ada.expect("practising", "", connection="ended")


@scenario
async def reloads(ada):
    bob = await start_room_race(ada)
    await ada.play("deal")
    await ada.drop()
    await ada.play("undo", "deal")
    await ada.reload()
    await ada.expect("playing", RACING, answered=3, pending=0)
    await ada.resign()
    await ada.reload()
    await ada.expect("finished", f"{IN_ROOM} ready rematch dismiss", answered=3)
    await bob.resign()
    await bob.ask("rematch")
    await ada.reload()
    await ada.expect("result", f"{IN_ROOM} ready rematch dismiss", offers=1)
    await ada.dismiss()
    await ada.ask("leave")
    await ada.reload()
    await ada.expect("idle", FREE)


@scenario
async def looking(ada):
    await ada.ask("create_challenge", game=GAME)
    code = ada.state.run.code
    await ada.drop()
    await ada.other(token=ada.token)
    await ada.reload("none")
    await ada.expect("looking", "take_control watch", busy_elsewhere=True, run=None)
    await ada.ask("watch", code=code)
    await ada.expect("watching", "take_control watch stop_watching")
    await ada.drop()
    await ada.connect()
    await ada.expect("playing", "move resign", busy_elsewhere=False, challenges=1)


@scenario
async def latecomer(ada):
    bob, cy = await ada.other(), await ada.other()
    code = await ada.world.room(bob, cy, game=GAME, seats=4)
    await cy.ask("ready")
    await bob.ask("start")
    await ada.world.deal(bob, cy)
    await ada.ask("join_room", code=code)
    di = await ada.other()
    await di.ask("join_room", code=code)
    await di.ask("ready")
    await bob.ask("leave")
    await ada.world.drop(cy)
    await ada.expect("room", f"{IN_ROOM} ready rematch")
    await ada.wait(61)
    await ada.expect("room", f"{IN_ROOM} ready rematch start")
