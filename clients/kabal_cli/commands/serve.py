"""The command that runs a server."""

from pathlib import Path
from typing import Annotated

import typer

from .options import server_settings


def serve(
    host: Annotated[str | None, typer.Option(help="Default: 127.0.0.1. Use 0.0.0.0 to let other machines in.")] = None,
    port: Annotated[int | None, typer.Option(help="Default: 8765. 0 picks a free one.")] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to keep the database.")] = None,
    database: Annotated[str | None, typer.Option(metavar="URL", help="For a cluster: postgresql://…")] = None,
    redis: Annotated[str | None, typer.Option(metavar="URL", help="For a cluster: redis://… or rediss://…")] = None,
    countdown: Annotated[float | None, typer.Option(metavar="SECONDS", help="Before a race. Default: 3.")] = None,
    no_rate_limits: Annotated[bool, typer.Option("--no-rate-limits", help="For tests and benchmarks.")] = False,
    log_json: Annotated[bool, typer.Option("--log-json", help="Write the log as JSON lines.")] = False,
) -> None:
    """Run a server. Each flag is also a variable: KABAL_PORT for --port."""
    from ..host.server import host_until_stopped

    switches = {"no_rate_limits": no_rate_limits or None, "log_json": log_json or None}
    host_until_stopped(
        server_settings(
            host=host, port=port, data=data, database=database, redis=redis, countdown=countdown, **switches
        )
    )
