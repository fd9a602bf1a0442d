"""`kabal admin`: what an operator does, on the server's own machine, whether or not the server is running."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from kabal_engine import Refusal

from ..text.formatting import columns
from ..text.output import emit, report, say
from .options import Json, server_settings

if TYPE_CHECKING:
    from kabal_server.ops.admin import Admin

T = TypeVar("T")
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The server's data folder, as given to kabal serve.")]
Database = Annotated[str | None, typer.Option(metavar="URL", help="A cluster's PostgreSQL, in place of --data.")]
Player = Annotated[str, typer.Argument(help="A name or an id.")]
app = typer.Typer(help="For operators: judge runs, ban, rename, rebuild, back up.", no_args_is_help=True)


@app.command()
def held(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """List the wins that are held for their pace."""
    from ..text.contests import how_it_ended

    runs = _do(data, database, lambda admin: admin.held())
    if as_json:
        for run in runs:
            emit(run.model_dump())
    else:
        say(columns([[run.run, run.name, how_it_ended(run)] for run in runs]) or "No run is held.")


@app.command()
def release(run: str, data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Let a held or struck run count."""
    finish = _do(data, database, lambda admin: admin.release(run))
    report(finish.model_dump(), f"{finish.name}'s run now counts.", as_json=as_json)


@app.command()
def strike(
    run: str,
    reason: Annotated[str, typer.Option(help="Published with the run.")],
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Take a run off every board, and out of the ratings if it won a duel."""
    finish = _do(data, database, lambda admin: admin.strike(run, reason))
    report(finish.model_dump(), f"{finish.name}'s run has been struck.", as_json=as_json)


@app.command()
def ban(player: Player, data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Shut a player out, and take them off every board but those of past dailies."""
    who = _do(data, database, lambda admin: admin.ban(player))
    report({**who.model_dump(), "banned": True}, f"{who.name} is banned.", as_json=as_json)


@app.command()
def unban(player: Player, data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Let a banned player back."""
    who = _do(data, database, lambda admin: admin.ban(player, banned=False))
    report({**who.model_dump(), "banned": False}, f"{who.name} may play again.", as_json=as_json)


@app.command()
def rename(player: Player, new_name: str, data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Change a player's name."""
    who = _do(data, database, lambda admin: admin.rename(player, new_name))
    report(who.model_dump(), f"They are now {who.name}.", as_json=as_json)


@app.command()
def rebuild(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Work out every rating and board again from the runs."""
    changed = _do(data, database, lambda admin: admin.rebuild())
    report(changed, f"Corrected {changed['ratings']} ratings and {changed['entries']} board entries.", as_json=as_json)


@app.command()
def backup(file: Path, data: Data = None, as_json: Json = False) -> None:
    """Copy everything, the signing key too, into one new file. Keep it secret."""
    from kabal_server.store.backup import back_up

    settings = server_settings(data=data)
    if settings.database and not data:
        raise Refusal.of("bad_database.cluster_backup")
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


def _do(data: Path | None, database: str | None, work: Callable[["Admin"], Awaitable[T]]) -> T:
    from ..host.admin import with_admin

    return with_admin(server_settings(data=data, database=database), work)
