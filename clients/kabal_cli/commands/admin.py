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
from .admin_options import Data, Database, Duration, Player, Reason, with_store
from .options import Json, server_settings

app = typer.Typer(help="For operators: moderate, invite, rebuild, back up.", no_args_is_help=True)
app.add_typer(admin_rulings.app)
app.add_typer(admin_moderation.app)
app.add_typer(admin_evidence.app)


@app.command()
def held(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """List the runs that are held."""
    from ..text.contests import how_it_ended

    runs = with_store(data, database, lambda admin: admin.held())
    if as_json:
        for run in runs:
            emit(run.model_dump())
    else:
        say(columns([[run.run, run.name, how_it_ended(run)] for run in runs]) or "No run is held.")


@app.command()
def ban(
    player: Player,
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
    reason: Reason = None,
    duration: Duration = None,
) -> None:
    """Shut a player out, and take them off every board but those of past dailies."""
    who = with_store(data, database, lambda admin: admin.ban(player, reason=reason, duration_ms=duration))
    how_long = f" until {moment(round(time.time() * 1000) + duration)}" if duration else ""
    report({**who.model_dump(), "banned": True}, f"{who.name} is banned{how_long}.", as_json=as_json)


@app.command()
def unban(
    player: Player, data: Data = None, database: Database = None, as_json: Json = False, reason: Reason = None
) -> None:
    """Let a banned player back."""
    who = with_store(data, database, lambda admin: admin.ban(player, banned=False, reason=reason))
    report({**who.model_dump(), "banned": False}, f"{who.name} may play again.", as_json=as_json)


@app.command()
def rename(
    player: Player,
    new_name: str,
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
    reason: Reason = None,
) -> None:
    """Change a player's name, and lock it until unlock-name."""
    who = with_store(data, database, lambda admin: admin.rename(player, new_name, reason))
    report(who.model_dump(), f"They are now {who.name}.", as_json=as_json)


@app.command()
def rebuild(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Work out every rating and board again from the runs."""
    changed = with_store(data, database, lambda admin: admin.rebuild())
    report(changed, f"Corrected {changed['ratings']} ratings and {changed['entries']} board entries.", as_json=as_json)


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
