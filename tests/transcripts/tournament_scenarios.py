"""The scenarios in which `ada` has a part in a tournament."""

from tests.support.events import Event

from .scenarios import FREE, GAME, IN_ROOM, PRACTISING, scenario

PLAYING = "move resign"


async def event_with(ada, *players, **choices):
    olga = await ada.other()
    event = Event(ada.world, olga, await olga.ask("create_tournament", name="Friday", game=GAME, **choices))
    await event.join(*players)
    return event


async def called_to_the_table(ada, *rivals):
    await ada.expect("countdown", "", racing_in=True, may_offer_match=False)
    await ada.world.deal(*rivals)
    await ada.expect("playing", PLAYING, run="race", racing_in=True, answered=0)


@scenario
async def series(ada):
    bob = await ada.other()
    event = await event_with(ada, bob, rounds=2)
    await ada.ask("join_tournament", code=event.join_code)
    await ada.expect("awaiting_round", FREE, waiting_for=["start"])
    await ada.ask("practice", game=GAME, deal=1)
    await ada.play("deal")
    await ada.expect("practising", PRACTISING, racing_in=False)
    await ada.wait(1)
    await event.direct("start_round")
    await called_to_the_table(ada, bob)
    await ada.resign()
    await ada.expect("finished", f"{FREE} dismiss", waiting_for=["round"])
    await bob.resign()
    await ada.expect("result", f"{FREE} dismiss", waiting_for=["organiser"])
    await ada.dismiss()
    await ada.reload()
    await ada.expect("awaiting_round", FREE, waiting_for=["organiser"])
    await ada.drop()
    await event.direct("finish")
    await ada.connect()
    await ada.expect("idle", FREE, waiting_for=[])


@scenario
async def called_from_the_queue(ada):
    bob = await ada.other()
    event = await event_with(ada, bob)
    await ada.ask("join_tournament", code=event.join_code)
    await ada.ask("queue", game=GAME)
    await event.direct("start_round")
    await ada.ask("leave")
    await ada.expect("countdown", "", racing_in=True)
    await event.direct("abort_round")
    await ada.expect("awaiting_round", FREE, racing_in=False, waiting_for=["organiser"])
    await event.direct("finish")
    await ada.expect("idle", FREE)


@scenario
async def arena(ada):
    bob = await ada.other()
    event = await event_with(ada, bob, format="arena")
    await ada.ask("join_tournament", code=event.join_code)
    await event.direct("start_round")
    await called_to_the_table(ada, bob)
    await ada.resign()
    cy = await ada.other()
    await event.join(cy)
    await ada.wait(15)
    await ada.expect("countdown", "")
    await bob.resign()  # So the first duel's result comes during the second's countdown.
    await bob.ask("leave_tournament", code=event.code)
    await called_to_the_table(ada, cy)
    await ada.ask("leave_tournament", code=event.code)
    await ada.expect("finished", f"{FREE} dismiss", waiting_for=[])
    await event.direct("finish")
    await cy.resign()
    await ada.expect("result", f"{FREE} dismiss")


@scenario
async def match_from_a_room(ada):
    bob = await ada.other()
    await ada.ask("create_room", game=GAME)
    await ada.expect("room", f"{IN_ROOM} ready", may_offer_match=False)
    await bob.ask("join_room", code=ada.state.room.code)
    await ada.expect("room", f"{IN_ROOM} ready", may_offer_match=True)
    await ada.ask("offer_match")
    await ada.expect("room", f"{IN_ROOM} ready", may_offer_match=False, waiting_for=["start"])
    await bob.ask("leave_tournament", code=ada.state.tournaments.awaited[0].code)
    await ada.wait(1)
    await ada.expect("room", f"{IN_ROOM} ready", may_offer_match=True, waiting_for=[])
    await bob.ask("offer_match", best_of=1)
    await ada.expect("room", f"{IN_ROOM} ready", may_offer_match=False, invited=True)
    with ada.uncut():  # A match does not start while one of its players is away.
        await ada.ask("join_tournament", code=ada.state.tournaments.invitation.code)
    await called_to_the_table(ada, bob)
    await ada.resign()
    await ada.world.win(bob)
    await ada.expect("result", f"{IN_ROOM} ready dismiss", waiting_for=[], may_offer_match=True)
    await ada.dismiss()
    await ada.expect("room", f"{IN_ROOM} ready")


@scenario
async def following(ada):
    bob, cy = await ada.other(), await ada.other()
    event = await event_with(ada, bob, cy)
    await ada.ask("follow_tournament", code=event.join_code)
    await ada.expect("idle", FREE, followed="open", there="join")
    await ada.ask("join_tournament", code=event.join_code)
    await ada.expect("awaiting_round", FREE, there="sit_out withdraw")
    await ada.ask("sit_out", code=event.code)
    await event.direct("start_round")
    await ada.wait(1)
    with ada.uncut():  # After a cut, the races are known again only a second later.
        await ada.wait(1)
        await ada.expect("awaiting_round", FREE, followed="running", there="come_back withdraw", live_races=1)
    await event.direct("remove", player=ada.id)
    await event.direct("abort_round")
    await event.direct("hand_over", player=ada.id)
    await ada.wait(1)
    await ada.expect("idle", FREE, there="direct", live_races=0)
    await ada.ask("direct", code=event.code, action="finish")
    await ada.expect("idle", FREE, followed="finished")
    await ada.ask("follow_tournament", code=None)
    await ada.expect("idle", FREE, followed=None)
