"""Asking about a club and changing it, one command at a time. None disturbs a game in another terminal."""

import asyncio
import sys
from collections.abc import Awaitable, Callable

from kabal_client import Api, Client
from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_protocol.clubs.messages import Club

from ..play.account import with_account
from ..play.sign_in import chosen_server, known_name, signed_in
from ..text.clubs import describe_club, describe_club_invitation, invitation_link
from ..text.output import emit, say
from .tournament_reports import print_for_phones

Work = Callable[[Client], Awaitable[Club]]


def as_anyone(server: str | None, name: str | None, work: Work) -> Club:
    """A newcomer is given an account."""

    async def signed_in_work() -> Club:
        async with signed_in(server, name, control="none") as client:
            return await work(client)

    return asyncio.run(signed_in_work())


def look_up(server: str | None, name: str | None, code: str) -> Club:
    """As a stranger, if there is no account here."""
    if known_name(server, name):
        return with_account(server, name, lambda client: client.clubs.get(code))
    return asyncio.run(Api(chosen_server(server)).club(code))


def print_club(club: Club, *, as_json: bool) -> None:
    emit(club.model_dump(mode="json", exclude={"id"})) if as_json else say(describe_club(club))


def print_club_invitation(club: Club, server: str | None, *, as_json: bool) -> None:
    if club.role != "organiser":
        raise Refusal.of("not_organiser.club")
    if as_json:
        return print_club(club, as_json=True)
    url = chosen_server(server)
    say(describe_club_invitation(club, url))
    return print_for_phones(invitation_link(club, url) if club.invitation and sys.stdout.isatty() else None, url)


def weekly_id(club: Club, typed: str) -> str:
    """From its number in the club's description, or its name if no other has it."""
    named = [it for number, it in enumerate(club.weeklies, 1) if typed in (str(number), it.id)]
    named = named or [it for it in club.weeklies if it.name.casefold() == typed.casefold()]
    if len(named) != 1:
        raise Refusal.of("unknown_club.weekly_number", weekly=quoted(typed))
    return named[0].id
