"""A tournament's paths over HTTP: its table, its replays, links that unfurl in a chat, and QR codes."""

import io
from functools import partial
from typing import Final

from starlette.requests import Request
from starlette.responses import Response

from kabal_engine import GAMES, Refusal
from kabal_protocol.replay import Signer
from kabal_protocol.tournaments.messages import Tournament
from kabal_server.core.database import Db
from kabal_server.core.routing import Router
from kabal_server.core.transaction import Snapshot, Transactions
from kabal_server.core.turns import in_thread
from kabal_server.core.unfurl import unfurling_page
from kabal_server.core.web import public_json

from . import repo
from .entries import find_code, find_tournament
from .replays import replays_in, signed_by_run
from .spreadsheet import FORMS, Form, as_download, tournament_rows
from .views import TournamentView

LONGEST_LINK: Final = 200


def register(router: Router, transactions: Transactions, signer: Signer) -> None:
    async def public(at: Snapshot, typed_code: str) -> Tournament:
        return (await TournamentView.read(at, await find_code(at.db, typed_code), 0)).shown_to("", whole=True)

    async def table(form: Form, request: Request) -> Response:
        tournament = await transactions.read_now(public, request.query_params.get("code", ""))
        return await as_download(tournament_rows(tournament), f"kabal-{tournament.code}", form)

    for form in FORMS:
        router.path(f"/api/tournament.{form}", code_in="code")(partial(table, form))

    @router.path("/api/tournament_replays", code_in="code")
    async def replays(request: Request) -> Response:
        code, runs = (request.query_params.get(name, "") for name in ("code", "runs"))
        unsigned = await transactions.read(replays_in, code, runs.split(","))
        return public_json(await in_thread(signed_by_run, signer, unsigned))

    async def link(request: Request) -> Response:
        name, summary = await transactions.read(_preview, request.path_params["code"])
        return unfurling_page(request, f"Join {name}" if request["path"].startswith("/j/") else name, summary)

    router.path("/t/{code}", code_in="code")(link)
    router.path("/j/{code}", code_in="code")(link)

    @router.path("/api/qr.svg")
    async def qr_code(request: Request) -> Response:
        link = request.query_params.get("link", "")
        if not link.startswith(("http://", "https://")) or len(link) > LONGEST_LINK:
            raise Refusal.of("malformed_message.link", most=LONGEST_LINK)
        return Response(await in_thread(_drawn, link), media_type="image/svg+xml")


async def _preview(db: Db, typed_code: str) -> tuple[str, str]:
    tournament = await find_tournament(db, typed_code)
    entrants, best = await repo.count_entrants(db, tournament.code), await repo.best_members(db, tournament.code, 3)
    ranks, over = tournament.places(best), tournament.state == "finished"
    leaders = ", ".join(it.name for it in best if ranks[it.player_id] == 1)
    if tournament.state == "open" or not (leaders and tournament.progress.round):
        stands = "It is over" if over else "It has yet to start"
    else:
        stands = f"{'Won by' if over else 'Under way, and led by'} {leaders}"
    games = " and ".join(dict.fromkeys(GAMES[game].title for game in tournament.settings.games))
    return tournament.name, f"A solitaire {tournament.settings.format} in {games}, with {entrants} entered. {stands}."


def _drawn(link: str) -> bytes:
    import segno

    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", light="white", omitsize=True, xmldecl=False)
    return picture.getvalue()
