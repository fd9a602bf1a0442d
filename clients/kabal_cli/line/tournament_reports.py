"""What line mode prints of tournaments without playing: invitations, a watched one, and the feed of results."""

import asyncio
import sys
from typing import Final

from kabal_client import Api
from kabal_client.address import is_loopback
from kabal_client.api import is_passing
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournament

from ..text.language import t
from ..text.output import emit, note, report, say
from ..text.server_words import refusal_text
from ..text.tournament_rows import describe_live, describe_result
from ..text.tournaments import ONLY_THIS_MACHINE, describe_invitation, join_code_of, join_link
from .tournament_news import TournamentNews

POLL_SECONDS: Final = 2


def print_invitation(tournament: Tournament, server: str, *, with_qr_code: bool) -> None:
    say(describe_invitation(tournament, server))
    code = join_code_of(tournament)
    print_for_phones(join_link(server, code) if with_qr_code and code else None, server)


def print_for_phones(link: str | None, server: str) -> None:
    """The link's QR code, and a warning if no phone can reach the server."""
    if link and "utf" in sys.stdout.encoding.lower():
        from rich.console import Console

        from ..text.qr_code import qr_code

        Console().print(qr_code(link), soft_wrap=True)
    if is_loopback(server):
        note(ONLY_THIS_MACHINE)


async def watch_tournament(api: Api, code: str, *, as_json: bool) -> None:
    """Until it has finished. It polls, so that it needs no account and cannot disturb a game in another terminal."""
    news, tournament = TournamentNews(), await api.tournament(code)
    version, progress, lost = -1, "", False
    while True:
        if tournament.version > version:
            version = tournament.version
            if as_json:
                emit(tournament)
            for line in [] if as_json else news.of(tournament):
                say(line)
        if tournament.state == "finished":
            return
        await asyncio.sleep(POLL_SECONDS)
        try:
            live = await api.tournament_live(tournament.code)
            tournament, lost = await api.tournament(tournament.code), False
        except Refusal as refusal:
            if not is_passing(refusal):
                raise
            if not lost:
                note(" ".join([refusal_text(refusal), t("Trying again…")]))
            lost = True
            continue
        if live.races and progress != (progress := describe_live(live)):
            report(live, progress, as_json=as_json)


async def print_results(api: Api, after: int, club: str | None, *, follow: bool, as_json: bool) -> None:
    while (page := await api.results(after, club=club)).results:
        for item in page.results:
            report(item.model_dump(mode="json"), describe_result(item), as_json=as_json)
        after = page.after
    if not (after or as_json):
        note(t("No tournament has finished yet."))
    if follow:
        async for item in api.follow_results(after, club=club, every_seconds=POLL_SECONDS):
            report(item.model_dump(mode="json"), describe_result(item), as_json=as_json)
