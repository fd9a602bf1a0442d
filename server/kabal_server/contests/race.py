"""The race: everyone gets the same deal at the same moment."""

from .kind import Kind


class Race(Kind):
    name: str = "race"
    shown_as = "race"
    simultaneous = keeps_seat = shares_progress = True


RACE = Race()
