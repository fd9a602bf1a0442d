"""The `kabal` command: which commands there are, and how they fail."""

import io
import os
import sys

import typer

from kabal_engine import Refusal

from .commands import boards, offline, racing, serving
from .output import complain

app = typer.Typer(
    help="Competitive solitaire: race others on the same deal of Easthaven or Eight Off.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    racing.race,
    racing.practice,
    boards.leaderboard,
    offline.rules,
    offline.deal,
    offline.verify,
    serving.serve,
):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name in another script must not crash a terminal that cannot show it.
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="kabal")
    except Refusal as refusal:
        complain(refusal, as_json="--json" in sys.argv)
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
