"""A database with clubs, tournaments and moderation in it, recorded with what the server then answered."""

import gzip
import json
from datetime import UTC, datetime

from tests.support.busy_site import SETTINGS, fill_site
from tests.support.clock import FakeClock
from tests.support.world import World

NAMES = ["Åse", "bob", "cy", "dag", "mia", "Kabalen", "Friday", "Spring"]


async def freeze_site(folder, scratch):
    world = World(scratch / "filled", **SETTINGS)
    await world.start()
    moderator, pages = await fill_site(world, NAMES)
    await world.close()
    (folder / "site.sqlite3.gz").write_bytes(gzip.compress((scratch / "filled/kabal.sqlite3").read_bytes()))
    at = datetime.fromtimestamp(world.clock.wall // 1000 + 1, UTC).strftime("%Y-%m-%dT%H:%M:%S")
    site = {"at": at, "token": moderator.token}

    world = World(scratch / "empty", **SETTINGS)
    await world.start()
    moderator = await reopen(world, folder, site, scratch / "reopened")
    site["answers"] = [[query, await moderator.ask(**query, id=0)] for query in queries_for(pages)]
    await world.close()
    assert [answer for _, answer in site["answers"] if answer["type"] == "error"] == []
    (folder / "site.json").write_text(json.dumps(site, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def queries_for(pages):
    def named_in(prefix):
        addresses = (page.removeprefix(prefix) for page in pages if page.startswith(prefix))
        return sorted(address for address in addresses if address.isalnum())

    return [
        *({"type": name} for name in ("results", "own_moderation", "moderation_log", "invitations")),
        *({"type": "club", "code": code} for code in named_in("club/")),
        *({"type": "season", "club": code} for code in named_in("club/")),
        *({"type": "player_review", "player": player} for player in named_in("moderation/player/")),
        *(
            {"type": name, "code": code}
            for name in ("tournament", "tournament_log")
            for code in named_in("tournament/")
        ),
    ]


async def reopen(world, release, site, data):
    """Returns the moderator, signed in."""
    data.mkdir()
    (data / "kabal.sqlite3").write_bytes(gzip.decompress((release / "site.sqlite3.gz").read_bytes()))
    await world.stop()
    world.clock = FakeClock(site["at"])
    await world.start(data=data)
    return await (await world.wire()).hello(token=site["token"])
