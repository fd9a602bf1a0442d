from kabal_cli.tui.app import KabalApp
from tests.support.clubs import Club
from tests.support.terminal import YES, choose, see


async def answer(pilot, question, text=None):
    await see(pilot.app, question)
    if text is not None:
        pilot.app.focused.value = text
    await pilot.press("enter")


async def test_a_member_joins_reads_the_season_and_goes_to_a_tournament(world):
    bob, cy = await world.players("bob", "cy")
    club = await Club.found(world, bob, cy)
    await club.season()
    await club.played(cy, bob)
    await club.weekly()
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "Not yet rated")
        await pilot.press("k")
        await see(app, "You are in no club.")
        await pilot.press("j")
        await answer(pilot, "Its invitation", club.code)
        await see(app, "only shows the club")
        await pilot.press("j")
        await answer(pilot, "Its invitation", f"{world.url}/i/{club.invitation}")
        for shown in ("Evening, 22 Mar", "cy", "Best 2 of 1 so far", "daily of 2030-03-14", "It has 4 members"):
            await see(app, shown)
            await pilot.press("right")
        await see(app, "Evening, 15 Mar")
        await pilot.press("enter")
        await see(app, "A series of 3 rounds")


async def test_an_organiser_founds_a_club_and_adds_and_pauses_a_weekly(world):
    app = KabalApp(world.url, "ada")
    async with app.run_test() as pilot:
        await see(app, "Not yet rated")
        await pilot.press("k")
        await see(app, "You are in no club.")
        await pilot.press("n")
        await answer(pilot, "Its name", "Kabalen")
        await answer(pilot, "Its time zone", "Oslo")
        await see(app, "[Coming]")
        await pilot.press("m")
        await choose(pilot, "w  Weekly tournaments")
        await choose(pilot, "Add one")
        await answer(pilot, "Its day")
        await answer(pilot, "Its time in", "25:00")
        await answer(pilot, "not a time of day", "19.30")
        await answer(pilot, "Its name", "Evening")
        await answer(pilot, "Add it")
        await see(app, "Evening, 15 Mar")
        await pilot.press("m")
        await choose(pilot, "w  Weekly tournaments")
        await answer(pilot, "Fridays at 19:30")
        await choose(pilot, "Pause it")
        await see(app, "called off")
        await pilot.press(*YES)
        await see(app, "Nothing yet.")
