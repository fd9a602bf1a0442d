import random

import pytest

from kabal_server.rankings.entries import board_key


async def enter(world, scores):
    async def work(db):
        for name, score in scores.items():
            named = {"name": name, "name_key": name, "name_look": name}
            await db.insert("players", id=f"id{name}", created_wall=0, heard_at=0, epoch=0, **named)
            await db.insert("entries", board=board_key("eight-off", "streak"), player_id=f"id{name}", score=-score)

    await world.node.store.write(work)


def lines(page):
    return [(entry["rank"], entry["name"]) for entry in page["entries"]]


@pytest.fixture
async def whole(world):
    """A board with many ties, and what it should read."""
    chance = random.Random(1)
    scores = {f"p{one}{two}": chance.randrange(1, 9) for one in "abcdef" for two in "abcdefg"}
    await enter(world, scores)
    in_order = sorted(scores, key=lambda name: (-scores[name], name))
    return [(1 + sum(other > scores[name] for other in scores.values()), name) for name in in_order]


async def test_pages_agree_in_both_directions_under_ties(world, whole):
    pages = [await world.board("streak", limit=5)]
    while pages[-1]["after"]:
        pages.append(await world.board("streak", limit=5, after=pages[-1]["after"]))
    assert [line for page in pages for line in lines(page)] == whole
    assert {page["total"] for page in pages} == {len(whole)}

    back = [pages[-1]]
    while back[-1]["before"]:
        back.append(await world.board("streak", limit=5, before=back[-1]["before"]))
    assert back[::-1] == pages


async def test_around_me_is_a_full_page_of_the_same_board(world, whole):
    for index, (_, name) in enumerate(whole):
        start = min(max(index - 3, 0), len(whole) - 7)
        assert lines(await world.board("streak", limit=7, around=name)) == whole[start : start + 7]


async def test_finishes_that_arrive_between_pages_make_nobody_repeat_or_vanish(world, whole):
    first = await world.board("streak", limit=10)
    await enter(world, {"champion": 99})
    second = await world.board("streak", limit=10, after=first["after"])
    assert lines(second) == [(rank + 1, name) for rank, name in whole[10:20]]


async def test_bad_queries_over_http(world):
    for query, status, code in [
        ("game=spider", 404, "unknown_game"),
        ("", 400, "malformed_message"),
        ("game=easthaven&after=%27--", 400, "malformed_message"),
        ("game=easthaven&after=99999999999999999999.a", 400, "malformed_message"),
        ("game=easthaven&limit=-1", 400, "malformed_message"),
        ("game=easthaven&around=%27%20OR%201", 404, "unknown_player"),
    ]:
        answer = await world.get(f"/api/leaderboard?{query}")
        assert (answer[0], answer[1]["code"]) == (status, code)


async def test_the_week_starts_afresh_on_monday(world):
    ada, bob = await world.players("ada", "bob")
    for winner, loser, seconds, then in ((ada, bob, 100, "2030-03-18T00:00"), (bob, ada, 200, "2030-03-24T23:59")):
        await world.race(winner, loser)
        await world.win(winner, after=seconds)
        await world.wait_until(then)
    assert await world.names_on("fastest") == ["ada", "bob"]
    assert await world.names_on("week") == ["bob"]
    assert await world.names_on("week", date="2030-03-17") == ["ada"]


async def test_profiles_history_and_head_to_head_count_losses_too(world):
    ada, bob = await world.players("ada", "bob")
    await ada.ask("practice", game="eight-off")
    for winner, loser in ((ada, bob), (bob, ada), (ada, bob)):
        await world.duel(winner, loser)
        await world.win(winner)
        await loser.resign()
    api = (await world.client("reader")).api

    record = next(it for it in (await api.profile("ADA")).games if it.game == "eight-off")
    assert (record.played, record.won, record.lost, record.first_places, record.fastest_ms) == (3, 2, 1, 2, 100_000)
    newest = await api.history("ada", limit=2)
    oldest = await api.history("ada", after=newest.after)
    assert [(it.outcome, it.rank) for it in newest.runs + oldest.runs] == [("won", 1), ("resigned", 2), ("won", 1)]
    assert (newest.runs[0].rating.after, oldest.after) == (record.rating, None)
    (tally,) = (await api.versus("bob", ada.id)).games
    assert (tally.wins, tally.draws, tally.losses) == (1, 0, 2)
    assert await bob.ask("profile", player="ada", id=1) == {**(await world.get("/api/profile?player=ada"))[1], "id": 1}
