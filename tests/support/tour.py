"""A tour of what a server does, for tests that must reach all of it."""

from urllib.parse import urlencode


async def play_every_kind_of_contest(world, ada, bob, cy):
    await world.duel(ada, bob)
    await cy.ask("watch", code=(await ada.get("room"))["code"])
    assert (await cy.ask("races"))["races"]
    await bob.play(world.winning_line(bob)[:1])
    await world.win(ada)
    await world.wait(60)
    await bob.get("result")

    await world.race(ada, bob, deal=7, undo="no-peek")
    for player in (ada, bob):
        await player.ask("leave")
    await ada.ask("practice", game="eight-off", deal=7, undo="off")
    await ada.ask("hint", run=ada.run["run"])
    await ada.ask("daily", game="eight-off")
    await world.win(ada)
    code = (await ada.ask("create_challenge", game="eight-off"))["code"]
    await ada.resign()
    assert (await bob.ask("join_challenge", code=code))["ghosts"]
    await bob.resign()


async def ask_every_query(world, ada):
    """Over the socket and over HTTP. Returns the answers that came over HTTP."""
    day = (await ada.ask("dailies"))["date"]
    await world.wait(2 * 86400)
    boards = ("fastest", "week", "daily", "rating", "streak")
    queries = [
        ("contest", {"contest": ada.run["contest"]}),
        ("daily_runs", {"game": "eight-off", "date": day}),
        ("versus", {"player": "ada", "rival": "bob"}),
        *((name, {}) for name in ("games", "races")),
        *((name, {"player": "ada"}) for name in ("dailies", "profile", "history")),
        *(("leaderboard", {"game": "eight-off", "board": board, "date": day}) for board in boards),
        ("profile", {"player": "nobody"}),
    ]
    answers = []
    for name, fields in queries:
        await ada.ask(name, **fields)
        answers.append((await world.get(f"/api/{name}?{urlencode(fields)}"))[1])
    return answers


async def look_after_an_account(ada):
    for purpose in ("link", "recovery"):
        await ada.ask("code", purpose=purpose)
    await ada.ask("devices")
    await ada.ask("rename", name="Ada L")
    await ada.ask("export")
