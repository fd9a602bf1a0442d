"""The `kabal` command: which commands there are, and how they fail."""

import io
import logging
import os
import sys
from itertools import pairwise

import typer

from kabal_engine import Refusal, find_game

from .commands import account, admin, analysis, boards, bots, clubs, contests, moderation, offline, serve, tournament
from .commands.options import Name, Server, at_a_terminal
from .commands.shared_options import Commands
from .text.language import t, translator_credits
from .text.output import complain

app = Commands(
    help=t(
        "Competitive solitaire: race others on the same deal of Easthaven or Eight Off. "
        "With no command, it opens the home screen."
    ),
    epilog=translator_credits() or None,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(contests.race, contests.daily, contests.challenge, contests.practice, offline.play),
    *(boards.lobby, boards.leaderboard, boards.profile, boards.stats, boards.history, boards.watch, clubs.coming),
    *(moderation.appeal, moderation.report, moderation.block, moderation.unblock, moderation.notices),
    *(offline.rules, offline.deal, analysis.solve, analysis.replay, analysis.verify, analysis.review, analysis.audit),
    *(bots.bot, boards.ladder, bots.compare, bots.demo, serve.serve),
):
    app.command()(command)
app.add_typer(tournament.app, name="tournament")
app.add_typer(clubs.app, name="club")
app.add_typer(account.app, name="account")
app.add_typer(admin.app, name="admin")


@app.callback(invoke_without_command=True)
def home(context: typer.Context, server: Server = None, name: Name = None) -> None:
    if context.invoked_subcommand:
        # They were meant for the command, which reads them from its variables.
        os.environ.update({key: value for key, value in (("KABAL_SERVER", server), ("KABAL_NAME", name)) if value})
    elif at_a_terminal():
        from .tui.launch import launch

        raise typer.Exit(launch(server, name))
    else:
        typer.echo(context.get_help())


def _with_bot_level(arguments: list[str]) -> list[str]:
    """Typer has no option whose value may be left out, as that of `--vs-bot` may."""
    return [
        "--vs-bot=medium" if argument == "--vs-bot" and (following.startswith("-") or _is_game(following)) else argument
        for argument, following in pairwise([*arguments, "-"])
    ]


def _is_game(name: str) -> bool:
    try:
        return bool(find_game(name))
    except Refusal:
        return False


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name in another script must not crash a terminal that cannot show it.
            stream.reconfigure(errors="replace")
    # The library logs an unfair deal for programs that do not listen for it. The command does listen.
    logging.getLogger("kabal").addHandler(logging.NullHandler())
    try:
        app(_with_bot_level(sys.argv[1:]), prog_name="kabal")
    except Refusal as refusal:
        complain(refusal, as_json="--json" in sys.argv)
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
