"""Records a release's files and behaviour in a new folder here: python -m tests.released.freeze VERSION

A folder that exists is never recorded again: every later release must accept it as it is.
"""

import asyncio
import gzip
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from kabal_cli.play.offline_game import OfflineGame
from kabal_cli.play.sign_in import signed_in
from kabal_cli.storage.memories import DiskMemory
from kabal_cli.storage.preferences import Preferences
from kabal_client.memory import Memory, UnansweredMoves
from kabal_engine import DEAL, GAMES
from kabal_protocol.schema import json_schema
from tests.released.conversation import Recorder
from tests.released.full_site import freeze_site
from tests.released.names import command_names, library_names
from tests.support import wins
from tests.support.world import World, http_get


async def converse(world):
    recorder = Recorder(world)
    step = recorder.step
    await step("ada", 1, type="hello", protocol=1, name="Åse", key="k")
    token = (await step("bob", 1, type="hello", protocol=1, name="bob"))["bob"][0]["token"]
    await step("ada", type="queue", game="easthaven", id=1)
    await step("bob", type="queue", game="easthaven", id="two")
    heard = await step(wait=3)
    ada, bob = heard["ada"][0]["run"], heard["bob"][0]["run"]
    for seq, move in ((1, "deal"), (1, "deal"), (3, "undo"), (2, "KS-f"), (2, "7h 3"), (2, "undo")):
        await step("bob", 0.5, type="move", run=bob, seq=seq, move=move)
    await step("bob", type="hello", protocol=1, token=token)
    for seq, move in enumerate(wins.line(wins.secret("easthaven")[0]), 1):
        await step("ada", 1, type="move", run=ada, seq=seq, move=move)
    await step("bob", type="resign", run=bob)

    code = (await step("ada", type="create_room", game="eight-off", seats=2, deal=7))["ada"][0]["code"]
    await step("bob", type="join_room", code=code)
    for who in ("ada", "bob"):
        await step(who, type="ready")
    await step(wait=3)
    for who in ("ada", "bob"):
        await step(who, 1, type="leave")
    for request in ({"type": "practice", "deal": 7}, {"type": "daily"}, {"type": "create_challenge"}):
        run = (await step("ada", 1, game="eight-off", **request))["ada"][0]["run"]
        await step("ada", 1, type="resign", run=run)
    await step(wait=86400)
    for board in ("fastest", "rating"):
        await step("bob", type="leaderboard", game="easthaven", board=board)
    await step("bob", type="daily_runs", game="eight-off", date="2030-03-14")
    await step("bob", type="versus", rival="Åse")
    for query in ("profile", "history", "dailies", "races", "devices"):
        await step("ada", type=query)
    return recorder.steps, ada


async def freeze(folder, scratch):
    def save(name, content):
        (folder / name).write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")

    os.environ["KABAL_HOME"] = str(folder / "home")
    world = World(scratch)
    await world.start()
    steps, won = await converse(world)
    lines = (json.dumps(step, ensure_ascii=False, separators=(",", ":")) + "\n" for step in steps)
    (folder / "conversation.jsonl").write_text("".join(lines), encoding="utf-8")
    (folder / "replay.json").write_bytes((await http_get(world.url, f"/api/replays/{won}"))[2])
    (folder / "record.txt").write_text(str(wins.numbered("eight-off")))
    save("protocol.schema.json", json_schema())
    save("names.json", library_names() | command_names())

    async with signed_in(world.url, "cy") as client:
        await client.play(await client.daily("easthaven"), DEAL)
        await client.answered(client.run)
    unanswered = UnansweredMoves(run=client.run.id, seq=1, moves=["deal"])
    DiskMemory().save(client.player.id, Memory(unanswered=unanswered))
    offline = OfflineGame.open(GAMES["easthaven"], 12)
    offline.play(DEAL)
    offline.save()
    with Preferences.edit() as preferences:
        preferences.four_colour = True
    (folder / "home/lock").unlink(missing_ok=True)

    paths = [
        "/api/key",
        "/api/history?player=bob",
        "/api/profile?player=bob",
        "/api/leaderboard?game=easthaven&board=rating",
    ]
    save("http.json", {path: (await world.get(path))[1] for path in [*paths, f"/api/replays/{won}"]})
    await world.close()
    (folder / "kabal.sqlite3.gz").write_bytes(gzip.compress((scratch / "kabal.sqlite3").read_bytes()))
    await freeze_site(folder, scratch)


if __name__ == "__main__":
    target = Path(__file__).with_name(sys.argv[1])
    target.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        try:
            asyncio.run(freeze(target, Path(temporary)))
        except BaseException:
            shutil.rmtree(target)
            raise
