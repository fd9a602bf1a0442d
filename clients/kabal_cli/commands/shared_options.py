"""Lets commands share a set of options, which Typer would have each of them list again."""

from collections.abc import Callable
from functools import wraps
from inspect import isclass, signature
from typing import Any, TypeVar

import typer

F = TypeVar("F", bound=Callable[..., Any])


class SharedOptions:
    """A command with a parameter of such a class takes the options of its constructor, and is given an instance."""


class Commands(typer.Typer):
    def command(self, *arguments: Any, **settings: Any) -> Callable[[F], F]:
        register = super().command(*arguments, **settings)

        def add(command: F) -> F:
            register(_spelt_out(command))
            return command

        return add


def _spelt_out(command: Callable[..., object]) -> Callable[..., object]:
    own = signature(command).parameters.values()
    sets = {it.name: it.annotation for it in own if isclass(it.annotation) and issubclass(it.annotation, SharedOptions)}

    @wraps(command)
    def run(**given: object) -> object:
        made = {name: kind(**{it: given.pop(it) for it in signature(kind).parameters}) for name, kind in sets.items()}
        return command(**made, **given)

    shared = [option for kind in sets.values() for option in signature(kind).parameters.values()]
    options = [it for it in own if it.name not in sets] + shared
    run.__signature__ = signature(command).replace(parameters=options)  # type: ignore[attr-defined]
    return run
