"""The commands of `kabal admin` that rule on a run. Each first says what it would undo in a tournament."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kabal_engine import Refusal

from ..text.output import warn
from .admin_options import Operator, Reason
from .shared_options import Commands

if TYPE_CHECKING:
    from kabal_protocol.moderation.messages import Moderated
    from kabal_protocol.moderation.parts import LoggedAction

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead even if it undoes matches in a bracket.")]
app = Commands()


@app.command()
def release(operator: Operator, run: str, reason: Reason = None, yes: Yes = False) -> None:
    """Let a held or struck run count."""
    _report_run(operator, run, _rule(operator, "release", reason, yes, run=run))


@app.command()
def strike(
    operator: Operator,
    run: str,
    reason: Annotated[str, typer.Option(help="Kept in the log, and told to the player.")],
    yes: Yes = False,
) -> None:
    """Take a run off every board, and out of the ratings if it won a duel."""
    _report_run(operator, run, _rule(operator, "strike", reason, yes, run=run))


@app.command()
def reverse(
    operator: Operator,
    number: Annotated[int, typer.Argument(min=1, max=2**31 - 1, help="A line of the log.")],
    reason: Reason = None,
    yes: Yes = False,
) -> None:
    """Take an action back."""
    from ..text.moderation import describe_outcome

    outcome = _rule(operator, "reverse", reason, yes, number=number)
    operator.report(outcome.model_dump(exclude={"type"}), describe_outcome(outcome))


def _rule(operator: Operator, action: "LoggedAction", reason: str | None, yes: bool, **about: Any) -> "Moderated":
    from kabal_server.moderation.actions import Order

    from ..text.moderation import describe_losses

    order = Order(action, reason, **about)
    foreseen = operator.ask(lambda admin: admin.foresee(order))
    if foreseen and (losses := describe_losses(foreseen)):
        warn(losses, yes=yes)
    # A script's author could not know what it would undo in a bracket, so for that a script must say --yes.
    agreed = yes or bool(foreseen and foreseen.undoes and sys.stdin.isatty())
    try:
        return operator.ask(lambda admin: admin.do(replace(order, confirm=agreed)))[0]
    except Refusal as refusal:
        if refusal.code == "needs_confirmation":
            raise Refusal.of("needs_confirmation.by_flag", matches=refusal.params["matches"]) from None
        raise


def _report_run(operator: Operator, run: str, outcome: "Moderated") -> None:
    finish, table = operator.ask(lambda admin: admin.finish_of(run)), outcome.table
    if not outcome.line:
        done = "was struck already." if finish.status == "struck" else "was released already."
    elif finish.status == "struck":
        done = "has been struck."
    else:
        done = "now counts." if not table or table.effect in ("follows", "already") else "has been released."
    said = f"{finish.name}'s run {done} {table.text if table else ''}".rstrip()
    operator.report(finish.model_dump() | {"table": table and table.model_dump()}, said)
