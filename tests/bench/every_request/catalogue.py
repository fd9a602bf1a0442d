"""What must be timed, and the samples that time it.

A name is a request's type, an HTTP path or a `kabal` command. Words in brackets tell its variants apart.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, get_args

import typer

from kabal_cli.main import app
from kabal_protocol.requests import Request
from kabal_server.core.routing import Query

NO_SERVER = {f"kabal {it}" for it in ("play", "rules", "deal", "solve", "verify", "review", "compare", "demo")}


class Sample(NamedTuple):
    names: tuple[str, ...]
    take: Callable
    on: str | None
    """The only store on which it can be taken."""


SAMPLES: list[Sample] = []
"""They are taken in this order, so one that uses something up comes after those that need it. Each can run alone."""


def sample(*names, on=None):
    """The function is given a `Visit`, and must time exactly these."""
    return lambda take: SAMPLES.append(Sample(names, take, on))


def plain(name):
    return name.partition(" (")[0]


@cache
def commands():
    def under(command, name):
        inner = getattr(command, "commands", None)
        return [it for word in inner for it in under(inner[word], f"{name} {word}")] if inner else [name]

    return set(under(typer.main.get_command(app), "kabal"))


def requests():
    """A request that carries an action is as many as it has actions."""
    for model in get_args(Request):
        name, action = model.model_fields["type"].default, model.model_fields.get("action")
        yield from (f"{name} {it}" for it in get_args(action.annotation)) if action else [name]


def routes(router):
    queries = (model for model, route in router.requests.items() if isinstance(route, Query))
    return {"/", *router.paths, *(f"/api/{model.model_fields['type'].default}" for model in queries)}


def without_sample(router):
    sampled = {plain(name) for it in SAMPLES for name in it.names}
    return sorted({*requests(), *routes(router), *commands()} - NO_SERVER - sampled)
