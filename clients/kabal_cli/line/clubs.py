"""Prints a club's invitation, and finds the weekly tournament that an organiser means."""

import sys

from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.messages import Club

from ..text.clubs import describe_club_invitation, invitation_link
from ..text.output import emit, say
from .tournament_reports import print_for_phones


def print_club_invitation(club: Club, url: str, *, as_json: bool) -> None:
    if club.role != "organiser":
        raise Refusal.of("not_organiser.club")
    if as_json:
        return emit(club)
    say(describe_club_invitation(club, url))
    return print_for_phones(invitation_link(club, url) if club.invitation and sys.stdout.isatty() else None, url)


def weekly_id(club: Club, typed: str) -> str:
    """From its number in the club's description, or its name if no other has it."""
    named = [it for number, it in enumerate(club.weeklies, 1) if typed in (str(number), it.id)]
    named = named or [it for it in club.weeklies if it.name.casefold() == typed.casefold()]
    if len(named) != 1:
        raise Refusal.of("unknown_club.weekly_number", weekly=quoted(typed))
    return named[0].id
