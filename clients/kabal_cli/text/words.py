"""The protocol's fixed words, as a player reads them. What is typed or printed as JSON stays the protocol's."""

from typing import Final

from .language import catalogue, t, tc

_SPELT_OUT: Final = {
    "ghost": tc("value", "ghost race"),
    "held": tc("value", "under review"),
    "to_replay": tc("value", "to replay"),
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
    """`scripts/translation/sources.py` finds them in the protocol. One that a later server adds is shown as it is."""
    return _SPELT_OUT.get(value) or catalogue().pgettext("value", value)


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
