import pytest

from kabal_server.deals.stock import Stock
from kabal_server.modes.dailies.opening import open_each_day
from kabal_server.tournaments.stock import deals_wanted
from tests.support.clubs import Club

pytestmark = pytest.mark.settings(pool_reserve=1)


async def test_practice_gets_the_grade_that_it_asks_for_and_any_deal_shows_its_own(world, stock):
    ada = await world.player("ada")
    await stock(2, "medium", plain=True)
    await stock(1, "hard")
    assert (await ada.ask("practice", game="eight-off", grade="hard"))["grade"] == "hard"
    assert (await ada.ask("practice", game="eight-off"))["grade"] == "medium"
    await ada.resign()
    assert (await ada.ask("history"))["runs"][0]["grade"] == "medium"
    assert (await ada.ask("practice", game="eight-off", deal=1))["grade"] is None


async def test_a_grade_goes_only_with_a_certified_deal(world):
    ada = await world.player("ada")
    assert await ada.refused("practice", game="eight-off", deal=1, grade="easy") == "bad_deal"
    assert await ada.refused("create_room", game="eight-off", deal="any", grade="easy") == "bad_deal"
    assert await ada.refused("practice", game="eight-off", grade="fiendish") == "malformed_message"
    await ada.ask("create_room", game="eight-off")
    assert await ada.refused("change_room", deal=7, grade="easy") == "bad_deal"


async def test_each_grade_has_a_line_that_holds_up_no_other(world, stock):
    ada, bob, cy, di = await world.players("ada", "bob", "cy", "di")
    await stock(2)
    await stock(1, "hard")
    for place, player in enumerate((ada, bob), 1):
        await player.send("practice", game="eight-off", grade="easy")
        assert (await player.get("waiting"))["place"] == place
    assert (await cy.ask("practice", game="eight-off"))["type"] == "run"
    assert (await di.ask("practice", game="eight-off", grade="hard"))["type"] == "run"
    await stock(1, "easy")
    await world.wait(5)
    assert ((await ada.get("run"))["grade"], await bob.all("run")) == ("easy", [])
    await world.wait(5)
    assert (await bob.get("waiting"))["place"] == 1
    await bob.ask("leave")
    assert (await bob.get("error"))["code"] == "cancelled"


async def test_a_room_waits_for_its_grade_and_changes_line_with_it(world, stock):
    ada, bob, cy = await world.players("ada", "bob", "cy")
    await world.room(ada, bob, grade="easy")
    for player in (ada, bob):
        await player.ask("ready")
    await bob.get("waiting")
    await world.wait(1)
    await ada.ask("change_room", grade="hard")
    for player in (ada, bob):
        await player.ask("ready")
    await cy.send("practice", game="eight-off", grade="easy")
    await cy.get("waiting")
    await stock(1, "easy")
    await world.wait(1)
    assert ((await cy.get("run"))["grade"], await ada.all("countdown")) == ("easy", [])
    await stock(1, "hard")
    await world.wait(1)
    await world.wait(1)
    await world.deal(ada, bob)
    assert bob.run["grade"] == "hard"


async def test_a_rooms_grade_and_its_kind_of_deal_replace_each_other(world):
    ada = await world.player("ada")
    await ada.ask("create_room", game="eight-off", grade="easy")

    async def change(**fields):
        room = await ada.ask("change_room", **fields)
        return room["grade"], room["deal"], room["winnable"]

    assert await change(seats=3) == ("easy", None, True)
    assert await change(deal=7) == (None, 7, False)
    assert await change(grade="hard") == ("hard", None, True)
    await world.restart()
    ada = await world.back(ada)
    assert (await ada.get("room"))["grade"] == "hard"
    assert await change(grade="any") == (None, None, True)


@pytest.mark.parametrize(("terms", "listed"), [({}, ["ada"]), ({"grade": "easy"}, [])])
async def test_a_win_on_a_chosen_grade_sets_no_record(world, terms, listed):
    ada, bob = await world.players("ada", "bob")
    await world.race(ada, bob, **terms)
    await world.win(ada)
    assert await world.names_on("fastest") == listed


async def test_a_tournament_has_deals_of_its_grade_laid_aside(world, stock):
    organiser, ada, bob = await world.players("olga", "ada", "bob")
    made = await organiser.ask("create_tournament", name="Cup", game="eight-off", grade="hard", listed=True)
    assert made["settings"]["grade"] == "hard"
    for player in (ada, bob):
        await player.ask("join_tournament", code=made["code"])
    assert await world.node.transactions.read_now(deals_wanted) == {Stock("eight-off", "hard", aside=True): 1}
    await stock(5)
    await organiser.ask("direct", code=made["code"], action="start_round")
    await world.wait(1)
    assert await ada.all("countdown") == []
    await stock(1, "hard", aside=True)
    await world.wait(2)
    await world.deal(ada, bob)
    assert (ada.run["grade"], await world.query("SELECT id FROM contests WHERE sets_records")) == ("hard", [])


async def test_an_organiser_can_stop_asking_for_a_grade(world):
    organiser = await world.player("olga")
    code = (await organiser.ask("create_tournament", name="Cup", game="eight-off", grade="easy"))["code"]
    for settings, grade in (({"rounds": 5}, "easy"), ({"grade": "any"}, None)):
        assert (await organiser.ask("direct", code=code, action="set", settings=settings))["settings"]["grade"] == grade


async def test_a_weekly_and_a_match_keep_the_grade_that_was_asked_for(world):
    club = await Club.found(world)
    await club.weekly(grade="medium")
    code = (await club.read("coming"))["events"][0]["code"]
    assert (await club.organiser.ask("tournament", code=code))["settings"]["grade"] == "medium"
    ada, bob = await world.players("ada", "bob")
    await world.room(ada, bob, grade="hard")
    assert (await ada.ask("offer_match"))["settings"]["grade"] == "hard"


async def test_a_daily_shows_its_grade_before_anyone_plays_and_can_be_played_if_nobody_did(world, stock):
    node, ada = world.node, await world.player("ada")
    open_each_day(node.scheduler, node.transactions, node.clock, node.contests, node.dealer)
    node.scheduler.start()
    await stock(1, "hard", plain=True)
    await world.wait(1)
    dailies = await ada.ask("dailies")
    assert {it["game"]: it["grade"] for it in dailies["games"] if it["grade"]} == {"eight-off": "hard"}
    await world.wait(2 * 86400)
    run = await ada.ask("daily", game="eight-off", date=dailies["date"])
    assert (run["kind"], run["grade"]) == ("practice", "hard")


async def test_untouched_practice_takes_its_grade_with_it_but_not_a_dailys(world, stock):
    ada = await world.player("ada")
    await stock(1, "hard", plain=True)
    date = (await ada.ask("daily", game="eight-off"))["date"]
    await world.wait(2 * 86400)
    await world.wait(60)
    await stock(1, "easy")
    await ada.ask("daily", game="eight-off", date=date)
    await ada.ask("practice", game="eight-off", grade="easy")
    for _ in range(2):
        await ada.ask("practice", game="eight-off", deal=1)
    assert await world.query("SELECT grade FROM contests WHERE grade IS NOT NULL") == [{"grade": "hard"}]
