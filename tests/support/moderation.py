"""Moderators, and runs for them to rule on, on a `World`."""

from kabal_server.moderation.actions import Order
from kabal_server.ops.admin import Admin
from tests.support.events import Event


def operator(world):
    return Admin(world.node.store, clock=world.clock)


async def moderator(world, name="mia"):
    player = await world.player(name)
    await operator(world).do(Order("grant", player=name))
    return player


async def moderate(player, action, /, reason="Because.", **fields):
    """The line that it adds to the log."""
    answer = await player.ask("moderate", action=action, reason=reason, **fields)
    assert answer["type"] == "moderated", answer
    return answer["line"]


async def refusal(player, type, /, **fields):
    answer = await player.ask(type, **fields)
    assert answer["type"] == "error", answer
    return answer["key"]


async def contents(world, tables):
    """Every row of each, in an order that depends only on the rows."""
    return [sorted(await world.query(f"SELECT * FROM {table}"), key=repr) for table in tables.split()]


async def beat(world, winner, loser):
    """A quick match. Returns the winner's run."""
    await world.duel(winner, loser)
    finished = await (world.win_honestly if world.settings.get("hold_ms_per_decision") else world.win)(winner)
    await loser.resign()
    await world.idle()
    return finished["run"]


async def held_win(world, winner, loser):
    """On a server that holds wins. Returns the run, whose contest is open until the loser's ends."""
    await world.duel(winner, loser)
    finished = await world.win(winner, after=2)
    assert finished["status"] == "held"
    return finished["run"]


async def told(world, player):
    """The notices that the player is sent within a second, which are then marked as read."""
    await world.wait(1)
    sent = await player.all("notices")
    notices = sent[-1]["notices"] if sent else []
    await player.ask("read_notices", numbers=[it["number"] for it in notices])
    return notices


async def live_final(world):
    """A knockout of three whose one semi-final is over. Returns it, and the run that won that."""
    players = {it.id: it for it in await world.players("ada", "bob", "cy")}
    event = await Event.create(world, *players.values(), format="knockout", best_of=1)
    await event.direct("start_round")
    await world.wait(1)
    bye, semi, _ = (await event.state())["bracket"]
    top, (winner, loser) = players[bye["players"][0]["id"]], (players[it["id"]] for it in semi["players"])
    await event.dealt(winner, loser)
    await event.finish(winner, loser)
    run = winner.run["run"]
    await world.wait(60)
    await event.dealt(top, winner)
    return event, run
