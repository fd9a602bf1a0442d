"""The protocol's fixed words, as a player reads them. What is typed or printed as JSON stays the protocol's."""

from typing import Final

from .language import t, tc

_WORDS: Final = {
    "race": tc("value", "race"),
    "practice": tc("value", "practice"),
    "ghost": tc("value", "ghost race"),
    "daily": tc("value", "daily"),
    "challenge": tc("value", "challenge"),
    "won": tc("value", "won"),
    "lost": tc("value", "lost"),
    "resigned": tc("value", "resigned"),
    "timeout": tc("value", "timeout"),
    "abandoned": tc("value", "abandoned"),
    "stopped": tc("value", "stopped"),
    "held": tc("value", "under review"),
    "struck": tc("value", "struck"),
    "unwinnable": tc("value", "unwinnable"),
    "unknown": tc("value", "unknown"),
    "easy": tc("value", "easy"),
    "medium": tc("value", "medium"),
    "hard": tc("value", "hard"),
    "free": tc("value", "free"),
    "no-peek": tc("value", "no-peek"),
    "off": tc("value", "off"),
    "winnable": tc("value", "winnable"),
    "any": tc("value", "any"),
    "yes": tc("value", "yes"),
    "no": tc("value", "no"),
    "series": tc("value", "series"),
    "knockout": tc("value", "knockout"),
    "cup": tc("value", "cup"),
    "arena": tc("value", "arena"),
    "open": tc("value", "open"),
    "running": tc("value", "running"),
    "paused": tc("value", "paused"),
    "finished": tc("value", "finished"),
    "approval": tc("value", "approval"),
    "locked": tc("value", "locked"),
    "pending": tc("value", "pending"),
    "invited": tc("value", "invited"),
    "withdrawn": tc("value", "withdrawn"),
    "removed": tc("value", "removed"),
    "live": tc("value", "live"),
    "closed": tc("value", "closed"),
    "void": tc("value", "void"),
    "organiser": tc("value", "organiser"),
    "member": tc("value", "member"),
    "to_replay": tc("value", "to replay"),
    "easthaven": tc("value", "easthaven"),
    "eight-off": tc("value", "eight-off"),
    "eight-off-easy": tc("value", "eight-off-easy"),
}
_EVERY_WEEK: Final = {
    "monday": t("Mondays"),
    "tuesday": t("Tuesdays"),
    "wednesday": t("Wednesdays"),
    "thursday": t("Thursdays"),
    "friday": t("Fridays"),
    "saturday": t("Saturdays"),
    "sunday": t("Sundays"),
}


def in_words(value: str) -> str:
    """One that a later server has added is shown as it is."""
    return _WORDS.get(value, value)


def graded_deal(grade: str) -> str:
    return {"easy": t("easy deal"), "medium": t("medium deal"), "hard": t("hard deal")}.get(grade, grade)


def with_grade(text: str, grade: str | None) -> str:
    return f"{text}, {in_words(grade)}" if grade else text


def every_weekday(weekday: str) -> str:
    return _EVERY_WEEK.get(weekday, weekday)


def is_yes(answer: str | None, *, or_its_initial: bool = False) -> bool:
    """In English, or in the player's language."""
    return any(answer == yes or (or_its_initial and answer == yes[0]) for yes in ("yes", in_words("yes")))


def with_status(text: str, status: str) -> str:
    """Marks a run that does not count."""
    return text if status == "ok" else f"{text} ({in_words(status)})"


def status_note(status: str) -> str:
    return {"held": t("This run is under review."), "struck": t("This run has been struck.")}.get(status, "")
