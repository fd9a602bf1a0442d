"""Asking for a review: what comes back, and what bounds the work."""

import asyncio

import pytest

from kabal_engine import Position, Refusal, parse_move, play_back
from kabal_server.core.tasks import Tasks
from kabal_server.core.turns import lane_of
from kabal_server.core.workers import WorkerFailed
from kabal_server.review import reviews
from kabal_server.review.reviews import PlayedGame, Reviews
from tests.support import wins
from tests.support.clock import FakeClock
from tests.support.tour_review import LOST_GAME, reviewed


async def test_a_lost_run_shows_the_losing_move_and_a_win_in_its_place(world):
    ada, moves = await world.player("ada"), LOST_GAME["moves"].split()
    run = (await ada.ask("practice", game=LOST_GAME["game"], deal=LOST_GAME["deal"]))["run"]
    await ada.play(moves)
    await ada.resign()
    review = await reviewed(world, ada, run=run)
    (turn,) = review["turns"]
    assert review["stretches"] == [
        {"first": 0, "last": turn["move"] - 1, "verdict": "winnable"},
        {"first": turn["move"], "last": len(moves), "verdict": "lost"},
    ]
    opening = Position.start(wins.numbered("eight-off").game, LOST_GAME["deal"])
    assert play_back(opening, map(parse_move, moves[: turn["move"] - 1] + turn["better"])).last.table.won
    # The same game, played with no server, is answered from what is kept.
    assert (await ada.ask("review", **LOST_GAME))["turns"] == [turn]


async def test_bad_requests_name_their_cause(world):
    ada = await world.player("ada")
    for query, status, code in [
        ("", 400, "malformed_message"),
        ("run=x&game=eight-off&deal=1", 400, "malformed_message"),
        ("game=eight-off&seed=abc", 400, "malformed_message"),
        ("game=eight-off&deal=1&moves=" + "deal+" * 800, 400, "malformed_message"),
        ("game=eight-off&deal=1&moves=TC-c+jump", 400, "malformed_move"),
        ("game=chess&deal=1", 404, "unknown_game"),
        ("run=nothing", 404, "unknown_run"),
    ]:
        answered, error = await world.get(f"/api/review?{query}")
        assert (answered, error["code"]) == (status, code), query
    illegal = await reviewed(world, ada, game="eight-off", deal=1, moves="TC-c deal")
    assert illegal["message"].startswith("Move 2, deal, breaks the rules")


@pytest.mark.settings(guess_burst=3)
async def test_reviews_are_no_way_to_search_for_a_chosen_deal(world):
    ada = await world.player("ada")
    await reviewed(world, ada, **LOST_GAME)
    for player, deal in zip(await world.players("bob", "cy", "di"), (7, 8, 9), strict=True):
        await player.ask("create_room", game="eight-off", deal=deal)
    for deal in (7, 7, 7, 7, 8):
        assert await ada.refused("review", game="eight-off", deal=deal) == "still_open"
    chosen, free = [await ada.ask("review", game="eight-off", deal=deal, id=1) for deal in (9, 10)]
    assert (chosen["status"], chosen) == ("waiting", free)
    assert (await ada.ask("review", **LOST_GAME))["status"] == "ready"
    await world.wait(10)
    assert await ada.refused("review", game="eight-off", deal=9) == "still_open"


class Worker:
    """Fails on deal 13, and notes the order of its jobs."""

    def __init__(self):
        self.deals = []

    async def ask(self, job):
        self.deals.append(job["deal"])
        await asyncio.sleep(0)
        if job["deal"] == 13:
            raise WorkerFailed("it died")
        return {}


class Queue:
    def __init__(self):
        self.worker, self.tasks = Worker(), Tasks(FakeClock())
        self.reviews = Reviews(self.worker, self.tasks)

    def ask(self, deal, address="here", player=None):
        return self.reviews.review(PlayedGame("eight-off", deal, []), lane_of(address, player or f"player {deal}"))

    async def drain(self):
        await asyncio.wait(self.tasks.running)


async def test_one_address_cannot_keep_another_waiting_and_a_game_is_reviewed_once():
    queue = Queue()
    assert [queue.ask(deal).ahead for deal in (1, 2, 3, 2)] == [0, 1, 2, 1]
    assert queue.ask(4, "elsewhere").ahead == 1
    await queue.drain()
    assert (queue.worker.deals, queue.ask(2).status) == ([1, 4, 2, 3], "ready")


async def test_a_player_has_one_place_in_the_queue_and_a_crowd_is_never_refused(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_FROM_AN_ADDRESS", 60)
    queue, games = Queue(), [*((deal, "greedy") for deal in (100, 101, 102)), *((deal, None) for deal in range(20, 90))]
    for made in (60, 72, 73):
        assert "waiting" in {queue.ask(deal, player=player).status for deal, player in games}
        await queue.drain()
        assert len(queue.worker.deals) == made
    assert {queue.ask(deal).status for deal, _ in games} == {"ready"}


async def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_KEPT", 2)
    queue = Queue()
    for deal in (1, 2, 3):
        queue.ask(deal)
    await queue.drain()
    assert [queue.ask(deal).status for deal in (3, 2, 1)] == ["ready", "ready", "waiting"]
    await queue.drain()


async def test_a_worker_that_dies_is_reported_and_the_review_can_be_asked_for_again():
    queue = Queue()
    for deal in (13, 1):
        queue.ask(deal)
    await queue.drain()
    with pytest.raises(Refusal, match="solver stopped"):
        queue.ask(13)
    assert (queue.ask(1).status, queue.ask(13).status) == ("ready", "waiting")
    await queue.drain()
