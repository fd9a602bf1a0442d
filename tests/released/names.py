"""The public names of the libraries and the command, each with its parameters."""

import inspect

import typer

import kabal_client
import kabal_engine
from kabal_cli.main import app
from kabal_client import account, audit, bot, clubs, host, lobby, moderation, tournament_audit, tournaments
from kabal_engine import advice, card, solver
from kabal_protocol import replay

OTHERS = [
    advice.advise,
    solver.solve,
    solver.Budget,
    solver.Solution,
    bot.play_run,
    bot.play_room,
    bot.play_tournament,
    audit.audit_daily,
    tournament_audit.audit_tournament,
    account.Account,
    clubs.Clubs,
    host.Host,
    lobby.Lobby,
    moderation.Moderation,
    tournaments.Tournaments,
    replay.read_replay,
]


def library_names():
    things = {name: getattr(module, name) for module in (kabal_engine, kabal_client) for name in module.__all__}
    things |= {thing.__name__: thing for thing in OTHERS} | {"NAMES": card.NAMES}
    for name, thing in list(things.items()):
        if inspect.isclass(thing):
            things |= {
                f"{name}.{member}": getattr(thing, member) for member in vars(thing) if not member.startswith("_")
            }
    return {
        name: list(inspect.signature(thing).parameters) if inspect.isfunction(thing) or inspect.ismethod(thing) else []
        for name, thing in sorted(things.items())
    }


def command_names(command=None, path="kabal"):
    command = command or typer.main.get_command(app)
    names = {path: [option for parameter in command.params for option in parameter.opts]}
    for name, inner in getattr(command, "commands", {}).items():
        names |= command_names(inner, f"{path} {name}")
    return names
