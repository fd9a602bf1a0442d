import pytest

from kabal_client import Api
from kabal_client.tournament_audit import audit_tournament
from kabal_engine import Refusal
from tests.support.clubs import Club


async def test_a_club_from_the_library(world):
    olga, ada = await world.client("olga"), await world.client("ada", control="none")
    club = await olga.clubs.create("Kabalen", zone="oslo")
    await ada.clubs.join(club.invitation)
    await olga.clubs.add_weekly(club.code, "Evening", "friday", "19:00", game="easthaven", rounds=4)
    await olga.clubs.set_season(club.code, "Spring", "2030-03-01", "2030-05-31", best=8)
    with pytest.raises(Refusal, match="time"):
        await olga.clubs.add_weekly(club.code, "Late", "friday", "24:00", game="easthaven")

    assert [it.name for it in await ada.clubs.own()] == ["Kabalen"]
    assert (len((await ada.clubs.get(club.code)).members), (await Api(world.url).club(club.code)).members) == (2, None)
    first = (await ada.api.coming(club.code)).events[0]
    assert (await ada.tournaments.join(first.code)).settings.rounds == 4
    assert (await ada.clubs.daily(club.code, "easthaven")).date == "2030-03-14"
    assert (await ada.api.season(club.code)).terms == (await ada.clubs.season(club.code, "spring")).terms
    assert b'"points"' in await ada.api.season_csv(club.code)
    assert (await ada.clubs.leave(club.code)).role == "left"


async def test_a_tournament_passes_its_audit_when_the_clubs_organisers_have_changed(world):
    ada, bob = await world.players("ada", "bob")
    club = await Club.found(world, ada, bob)
    event = await club.played(ada, bob)
    await club.manage("add_organiser", player="ada")
    await club.manage("drop_organiser", player="olga")
    api = (await world.client("cy")).api
    assert list((await audit_tournament(api, event.code)).faults) == []
    event.organiser = ada
    await event.direct("strike", run=bob.run["run"], reason="Peeked")
    assert list((await audit_tournament(api, event.code)).faults) == []
