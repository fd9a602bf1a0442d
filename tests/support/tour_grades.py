"""The part of the tour that asks for grades and statistics."""


async def ask_for_grades_and_statistics(world, ada):
    """For a player who is in no contest."""
    await ada.ask("practice", game="eight-off", grade="easy")
    await world.win(ada)
    await ada.ask("placing", run=ada.run["run"])
    await ada.ask("stats")
    await ada.ask("calendar", game="eight-off")
