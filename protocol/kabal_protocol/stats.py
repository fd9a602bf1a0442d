"""How a player is getting on: their statistics, their calendar of dailies, and what one run achieved."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, StringConstraints

from kabal_engine.grade import Grade

from .envelope import AboutPlayer, BaseMessage, BaseRequest, Text, real_date
from .open_values import Open
from .parts import Finish, Model, Outcome, Player

Month: TypeAlias = Annotated[
    str, StringConstraints(pattern=r"^[0-9]{4}-[0-9]{2}$"), AfterValidator(lambda text: real_date(f"{text}-01")[:7])
]
Measure: TypeAlias = Literal["time", "moves", "time_at_grade"]
Among: TypeAlias = Literal["contest", "daily", "past_daily", "week", "fastest", "own"]


class GetStats(AboutPlayer):
    """Answered by `stats`."""

    type: Literal["stats"] = "stats"


class GetCalendar(BaseRequest):
    """Answered by `calendar`."""

    type: Literal["calendar"] = "calendar"
    game: Text
    month: Month | None = None
    """`YYYY-MM`. Default: this month."""
    player: Text | None = None
    """An id or a name. Default: you, or over HTTP nobody."""


class GetPlacing(BaseRequest):
    """Ask what one of your ended runs achieved. Answered by `placing`."""

    type: Literal["placing"] = "placing"
    run: Text


class Best(Model):
    """A win that is a personal best. Only wins on a secret deal that was new to the player can be."""

    contest: str
    run: str
    ms: int
    moves: int
    started: int


class GradeTotals(Model):
    """A player's runs on the deals of one grade."""

    grade: Open[Grade]
    played: int
    won: int
    fastest: Best | None


class Totals(Model):
    """A player's ended runs in one game: either those in contests, or those in practice."""

    played: int
    won: int
    """The win rate is `won` out of `played`."""
    fastest: Best | None
    fewest_moves: Best | None
    grades: list[GradeTotals]
    """Easy, medium and hard. Deals that have no grade are in none of them."""


class RatingPoint(Model):
    """A rating as it stood after a duel, or before the first."""

    time: int
    rating: int
    provisional: bool


class GameStats(Model):
    """A player's statistics in one game."""

    game: str
    contests: Totals
    """Races, dailies and challenges."""
    practice: Totals | None
    """In your own statistics only. Practice in which cards did nothing but go home is left out."""
    ratings: list[RatingPoint]
    """Oldest first. Of more than 200 it gives a selection, with the first, the highest and the last."""


class Stats(BaseMessage):
    """A player's win rates, personal bests and ratings over time."""

    type: Literal["stats"] = "stats"
    player: Player
    games: list[GameStats]


class CalendarDay(Model):
    """One day's daily, and how a player did in it."""

    date: str
    grade: Open[Grade] | None
    closed: bool
    """Whether it can be played unranked, with `daily` and this `date`."""
    players: int
    """How many people are on its board."""
    finish: Finish | None = None
    """The player's ranked attempt, once it has ended."""
    rank: int | None = None
    unranked: Open[Outcome] | None = None
    """In your own calendar only: `won` if you have won it unranked, or else how your last such try ended."""


class Calendar(BaseMessage):
    """A month of one game's dailies."""

    type: Literal["calendar"] = "calendar"
    game: str
    month: str
    today: str
    """Today's date, in UTC."""
    first_month: str
    """The month of the game's first daily on this server."""
    days: list[CalendarDay]
    """In order. A day that had no daily is left out."""


class BeatenBest(Model):
    """A personal best that a run set."""

    measure: Open[Measure]
    """`time_at_grade` is the fastest win on deals of the run's grade. It is not given together with `time`."""
    previous: int
    """The best until then, in milliseconds or in moves."""


class Place(Model):
    """Where a run stands."""

    among: Open[Among]
    """`contest`: the runs of its race or challenge that have ended. `daily`, `week` and `fastest`: that leaderboard.
    `past_daily`: where this unranked run would have stood on that day's board.
    `own`: this win among the player's wins until then, by time."""
    rank: int
    of: int


class Placing(BaseMessage):
    """What a run achieved. Practice is compared with earlier practice, and a contest with earlier contests."""

    type: Literal["placing"] = "placing"
    run: str
    game: str
    grade: Open[Grade] | None
    practice: bool
    date: str | None
    """The date of the daily whose deal it had, ranked or not."""
    first_win: bool
    """Whether it is their first win that can be a personal best. There is then nothing in `bests`."""
    bests: list[BeatenBest]
    fastest_ms: int | None
    """Their fastest win before this run."""
    places: list[Place]


StatsQuery: TypeAlias = GetStats | GetCalendar
StatsMessage: TypeAlias = Stats | Calendar | Placing
