"""A conversation with a server, recorded so that any later release can be held to it."""

# Values that differ from one server to the next. Each must still be used consistently.
CHANGING = {"id", "player", "run", "contest", "token", "code", "host", "room", "device"}


class Recorder:
    def __init__(self, world):
        self.world, self.wires, self.steps = world, {}, []

    async def step(self, who=None, wait=0, **request):
        """Send a request, or let time pass, and note what everyone hears."""
        if who and (who not in self.wires or request["type"] == "hello"):
            self.wires[who] = await self.world.wire()
        if who:
            await self.wires[who].send(**request)
            await self.wires[who].ask("ping")
        await self.world.wait(wait)
        heard = {}
        for name, wire in self.wires.items():
            await wire.ask("ping")
            heard[name], wire.unread = wire.unread, []
        self.steps.append(
            {"who": who, "wait": wait, "request": request, "heard": {name: it for name, it in heard.items() if it}}
        )
        return heard


async def play_again(world, steps):
    """Every recorded message must come again, in order, with all its fields. More of either may be added."""
    recorder, now_is = Recorder(world), {}

    def fits(old, new, name=""):
        if isinstance(old, dict):
            return isinstance(new, dict) and all(key in new and fits(old[key], new[key], key) for key in old)
        if isinstance(old, list):
            return isinstance(new, list) and len(old) == len(new) and all(map(fits, old, new))
        if isinstance(old, str) and name in ("message", "reason", "share", "rules", "advice"):
            return isinstance(new, str)
        return (
            now_is.setdefault(old, new) == new
            if isinstance(old, str) and name in CHANGING and "_" not in old
            else old == new
        )

    for step in steps:
        request = {name: now_is.get(value, value) for name, value in step["request"].items()}
        heard = await recorder.step(step["who"], step["wait"], **request)
        for who, messages in step["heard"].items():
            coming = iter(heard[who])
            for message in messages:
                new = next((it for it in coming if it["type"] == message["type"]), None)
                assert fits(message, new), (step["request"], message, new)
