"""Creating a tournament and making rulings, one command at a time. Neither disturbs a game in another terminal."""

import asyncio
import sys
from typing import Any

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Action

from ..play.account import with_account
from ..play.organising import make_ruling
from ..play.sign_in import chosen_server
from ..text.language import t
from ..text.output import emit, report, say, warn
from ..text.tournament_rows import ruling_text
from ..text.tournaments import describe_pending, describe_stage, describe_terms
from .tournament_reports import print_invitation


def create_tournament(server: str | None, name: str | None, choices: dict[str, Any], *, as_json: bool) -> None:
    made = with_account(server, name, lambda client: client.tournaments.create(**choices), create=True)
    url = chosen_server(server)
    if as_json:
        return emit(made)
    say(
        t(
            "You organise {name}, whose code is {code}. {terms}",
            name=made.name,
            code=made.code,
            terms=describe_terms(made.settings),
        )
    )
    print_invitation(made, url, with_qr_code=sys.stdout.isatty())
    start = (
        describe_stage(made)
        if made.next_at
        else t("To start it: kabal tournament start {code} --server {url}", code=made.code, url=url)
    )
    say(start)
    return say(t("To run it from one screen: kabal tournament watch {code} --server {url}", code=made.code, url=url))


def rule(
    server: str | None, name: str | None, code: str, action: Action, fields: dict[str, Any], *, yes: bool, as_json: bool
) -> None:
    async def agree(cost: str, undoing: Refusal | None) -> bool:
        # A script's author could not know what it would undo in a bracket, so for that a script too must say --yes.
        if undoing and not (yes or sys.stdin.isatty()):
            raise Refusal.of("needs_confirmation.by_flag", matches=undoing.params.get("matches"))
        await asyncio.to_thread(warn, cost, yes=yes)
        return True

    async def work(client: Client) -> tuple[Tournament, Tournament, int]:
        before = await client.tournaments.get(code)
        after = await make_ruling(client, before, action, fields, agree) or before
        return before, after, client.connection.now()

    before, after, now = with_account(server, name, work)
    lines = [*(ruling_text(it) for it in after.rulings if it.number > before.log_length), describe_stage(after, now)]
    lines += filter(None, [describe_pending(after)])
    report(after, "\n".join(lines), as_json=as_json)
    if action == "new_join_code" and not as_json:
        print_invitation(after, chosen_server(server), with_qr_code=sys.stdout.isatty())
