"""`kabal admin`: what an operator does, on the server's own machine, whether or not the server is running."""

import time
from pathlib import Path
from typing import Annotated

import typer

from kabal_engine import Refusal

from ..storage.exports import STANDARD_OUTPUT
from ..text.formatting import columns, moment
from ..text.output import emit, report, say
from . import admin_evidence, admin_moderation, admin_rulings
from .admin_options import Data, Duration, Operator, Player, Reason
from .options import Json, server_settings
from .shared_options import Commands

app = Commands(help="For operators: moderate, invite, rebuild, back up.", no_args_is_help=True)
app.add_typer(admin_rulings.app)
app.add_typer(admin_moderation.app)
app.add_typer(admin_evidence.app)


@app.command()
def held(operator: Operator) -> None:
    """List the runs that are held."""
    from ..text.contests import how_it_ended

    runs = operator.ask(lambda admin: admin.held())
    if operator.as_json:
        for run in runs:
            emit(run.model_dump())
    else:
        say(columns([[run.run, run.name, how_it_ended(run)] for run in runs]) or "No run is held.")


@app.command()
def ban(operator: Operator, player: Player, reason: Reason = None, duration: Duration = None) -> None:
    """Shut a player out, and take them off every board but those of past dailies."""
    who = operator.ask(lambda admin: admin.ban(player, reason=reason, duration_ms=duration))
    how_long = f" until {moment(round(time.time() * 1000) + duration)}" if duration else ""
    operator.report({**who.model_dump(), "banned": True}, f"{who.name} is banned{how_long}.")


@app.command()
def unban(operator: Operator, player: Player, reason: Reason = None) -> None:
    """Let a banned player back."""
    who = operator.ask(lambda admin: admin.ban(player, banned=False, reason=reason))
    operator.report({**who.model_dump(), "banned": False}, f"{who.name} may play again.")


@app.command()
def rename(operator: Operator, player: Player, new_name: str, reason: Reason = None) -> None:
    """Change a player's name, and lock it until unlock-name."""
    who = operator.ask(lambda admin: admin.rename(player, new_name, reason))
    operator.report(who.model_dump(), f"They are now {who.name}.")


@app.command()
def rebuild(operator: Operator) -> None:
    """Work out every rating and board again from the runs."""
    changed = operator.ask(lambda admin: admin.rebuild())
    operator.report(changed, f"Corrected {changed['ratings']} ratings and {changed['entries']} board entries.")


@app.command()
def backup(file: Path, data: Data = None, as_json: Json = False) -> None:
    """Copy everything, the signing key too, into one new file. Keep it secret."""
    from kabal_server.store.backup import back_up

    settings = server_settings(data=data)
    if settings.database and not data:
        raise Refusal.of("bad_database.cluster_backup")
    if file == STANDARD_OUTPUT:
        raise Refusal.of("cannot_save.backup_to_output")
    back_up(settings.data, file)
    report(
        {"file": str(file)}, f"Saved {file}. It holds the signing key and live seeds: keep it secret.", as_json=as_json
    )


@app.command()
def restore(file: Path, data: Data = None, as_json: Json = False) -> None:
    """Make a new data folder from a backup."""
    from kabal_server.store import backup

    folder = server_settings(data=data).data
    backup.restore(file, folder)
    report({"data": str(folder)}, f"Restored. Start it with: kabal serve --data {folder}", as_json=as_json)


@app.command()
def move(
    database: Annotated[
        str, typer.Option(metavar="URL", envvar="KABAL_DATABASE", help="A new, empty PostgreSQL database.")
    ],
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Copy a stopped server's data to PostgreSQL, for a cluster. The data folder is left as it was."""
    from ..host.admin import copy_to_postgres

    rows = copy_to_postgres(server_settings(data=data).data, database)
    report(
        rows,
        f"Copied {sum(rows.values())} rows, with {rows['players']} players and {rows['runs']} runs.",
        as_json=as_json,
    )
