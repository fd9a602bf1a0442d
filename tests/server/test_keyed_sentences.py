"""What the server sends in English can be made again from its key and parameters."""

from kabal_engine.wording import Sentence
from kabal_server.deals.dealer import Shortage
from tests.support.events import Event


def made_again(shown):
    return Sentence.of(shown["key"], **shown["params"])


async def test_a_games_rules_and_advice(world):
    for game in (await (await world.wire()).ask("games"))["games"]:
        assert list(map(made_again, game["rule_phrases"])) == game["rules"]
        assert list(map(made_again, game["advice_phrases"])) == game["advice"]


async def test_a_ruling(world):
    event = await Event.create(world, *await world.players("ada", "bob"))
    await event.direct("notice", text="Tea at {five}")
    ruling = (await event.state())["rulings"][-1]
    assert (ruling["key"], made_again(ruling)) == ("ruling.notice", ruling["text"])
    assert ruling["text"].endswith(" says: Tea at {five}")


def test_a_wait_for_a_deal():
    waiting = Shortage("eight-off", "casual").notice(3).model_dump()
    assert (waiting["params"], made_again(waiting)) == ({"place": 3}, waiting["message"])
