"""The commands of `kabal admin` for moderators, the queue, the log, closures, barred words and invitations."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ..text.output import emit, note, say
from .admin_options import Duration, Operator, Player, Reason
from .shared_options import Commands

if TYPE_CHECKING:
    from pydantic import BaseModel

    from kabal_protocol.moderation.parts import GroupKind, LoggedAction

M = TypeVar("M", bound="BaseModel")
Search = Annotated[str, typer.Argument(metavar="[TEXT]", help="Any part of a name.", show_default=False)]
Closed = Annotated[bool, typer.Option("--closed", help="Only those that have been closed.")]
Codes = Annotated[list[str], typer.Argument(metavar="CODE...", help="Of a tournament or a club.")]
Words = Annotated[list[str] | None, typer.Argument(help="A * at either end also matches inside a longer word.")]
WordFile = Annotated[Path | None, typer.Option("--file", metavar="FILE", help="A list of words, as text, CSV or JSON.")]
app = Commands()


@app.command()
def grant(operator: Operator, player: Player, reason: Reason = None) -> None:
    """Make a player a moderator."""
    _do(operator, "grant", reason, player=player)


@app.command()
def ungrant(operator: Operator, player: Player, reason: Reason = None) -> None:
    """Take the moderator's role back."""
    _do(operator, "ungrant", reason, player=player)


@app.command()
def moderators(operator: Operator) -> None:
    """List the moderators."""
    found = operator.ask(lambda admin: admin.moderators())
    _list(operator, found, lambda it: f"{it.id}  {it.name}", "There is no moderator.")


@app.command()
def queue(operator: Operator) -> None:
    """List the appeals, held runs and reports that wait."""
    from ..text.moderation import describe_item

    found = operator.ask(lambda admin: admin.queue())
    _list(operator, found.items, describe_item, "Nothing waits.", more=found.more)


@app.command()
def review(operator: Operator, run: str) -> None:
    """Show a run's evidence, appeal, reports and rulings."""
    from ..text.moderation import describe_review

    found = operator.ask(lambda admin: admin.review(run))
    operator.report(found.model_dump(), describe_review(found))


@app.command()
def dismiss(operator: Operator, case: str, reason: Reason = None) -> None:
    """Reject an appeal or a report, by the id that the queue gives it."""
    _do(operator, "dismiss", reason, case=case)


@app.command()
def unlock_name(operator: Operator, player: Player, reason: Reason = None) -> None:
    """Let a renamed player choose their own name again."""
    _do(operator, "unlock_name", reason, player=player)


@app.command()
def players(
    operator: Operator,
    text: Search = "",
    banned: Annotated[bool, typer.Option("--banned", help="Only those who are banned.")] = False,
) -> None:
    """Find players."""
    from ..text.moderation import describe_account

    found = operator.ask(lambda admin: admin.players(text, only_banned=banned))
    _list(operator, found.players, describe_account, "No player was found.", more=found.more)


@app.command()
def rooms(operator: Operator, text: Search = "") -> None:
    """Find open rooms, by their code or by who is in them."""
    from ..text.moderation import describe_room

    found = operator.ask(lambda admin: admin.rooms(text))
    _list(operator, found.rooms, describe_room, "No room was found.", more=found.more)


@app.command()
def tournaments(operator: Operator, text: Search = "", closed: Closed = False) -> None:
    """Find tournaments, listed or not, by a code, their name or an organiser's."""
    _find_groups(operator, "tournament", text, closed=closed)


@app.command()
def clubs(operator: Operator, text: Search = "", closed: Closed = False) -> None:
    """Find clubs, by a code, their name or an organiser's."""
    _find_groups(operator, "club", text, closed=closed)


@app.command()
def close(
    operator: Operator,
    codes: Codes,
    reason: Annotated[str, typer.Option(help="Kept in the log, and told to its people.")],
) -> None:
    """Close tournaments or clubs. A server that is not running carries it out when it starts."""
    _do_each(operator, "close", reason, ({"code": code} for code in codes))


@app.command()
def reopen(operator: Operator, codes: Codes, reason: Reason = None) -> None:
    """Take a closing back. A tournament that had begun stays finished."""
    _do_each(operator, "reopen", reason, ({"code": code} for code in codes))


@app.command()
def log(
    operator: Operator,
    before: Annotated[int | None, typer.Option(min=1, max=2**31 - 1, metavar="N", help="Only earlier lines.")] = None,
) -> None:
    """List what you and the moderators have done, newest first."""
    from ..text.moderation import describe_line

    page = operator.ask(lambda admin: admin.log(before))
    _list(operator, page.lines, describe_line, "The log is empty.")
    if page.before:
        note(f"For earlier lines: --before {page.before}")


@app.command()
def bar(operator: Operator, words: Words = None, file: WordFile = None) -> None:
    """Bar words from new names. With none, list those that are barred."""
    from ..storage.word_lists import words_in

    if words or file:
        parted = [word for typed in words or [] for word in words_in(typed, str) or [typed]]
        _do_each(operator, "bar", None, ({"word": word} for word in _words_given(parted, file)))
    else:
        barred = operator.ask(lambda admin: admin.barred_words())
        operator.report({"words": barred}, "\n".join(barred) or "No word is barred.")


@app.command()
def unbar(operator: Operator, words: Words = None, file: WordFile = None) -> None:
    """Allow barred words again."""
    _do_each(operator, "unbar", None, ({"word": word} for word in _words_given(words, file)))


@app.command()
def invite(
    operator: Operator,
    uses: Annotated[int, typer.Option(min=1, max=10_000, help="How many players it lets in.")] = 1,
    duration: Duration = None,
    remark: Annotated[str | None, typer.Option("--note", help="Whom it is for.")] = None,
) -> None:
    """Make an invitation to an invitation-only server. It lasts 14 days unless you say otherwise."""
    _do(operator, "invite", remark, uses=uses, duration_ms=duration)


@app.command()
def uninvite(operator: Operator, code: str) -> None:
    """Withdraw an invitation. Those who have used it stay."""
    _do(operator, "uninvite", None, code=code)


@app.command()
def invitations(operator: Operator) -> None:
    """List the invitations that still work."""
    from ..text.moderation import describe_invitation

    found = operator.ask(lambda admin: admin.invitations())
    _list(operator, found, describe_invitation, "No invitation is open.")


def _find_groups(operator: Operator, kind: "GroupKind", text: str, *, closed: bool) -> None:
    from kabal_protocol.moderation.requests import FindGroups

    from ..text.moderation import describe_group

    request = FindGroups.model_construct(kind=kind, text=text, closed=closed)
    found = operator.ask(lambda admin: admin.groups(request))
    _list(operator, found.groups, describe_group, f"No {kind} was found.", more=found.more)


def _words_given(words: list[str] | None, file: Path | None) -> list[str]:
    """All are checked before any is acted on."""
    from kabal_server.accounts.name_policy import read_barred_word

    from ..storage.word_lists import read_word_list

    if not (given := [*(words or []), *(read_word_list(file, read_barred_word) if file else [])]):
        raise typer.BadParameter("Give at least one word.")
    return [read_barred_word(word) for word in given]


def _do(operator: Operator, action: "LoggedAction", reason: str | None, **fields: Any) -> None:
    _do_each(operator, action, reason, [fields])


def _do_each(operator: Operator, action: "LoggedAction", reason: str | None, each: Iterable[dict[str, Any]]) -> None:
    from kabal_server.moderation.actions import Order

    from ..text.moderation import describe_outcome

    orders = [Order(action, reason, **fields) for fields in each]
    for outcome in operator.ask(lambda admin: admin.do(*orders)):
        operator.report(outcome.model_dump(exclude={"type"}), describe_outcome(outcome))


def _list(
    operator: Operator, found: Sequence[M], describe: Callable[[M], str], none: str, *, more: bool = False
) -> None:
    if operator.as_json:
        for item in found:
            emit(item.model_dump())
    else:
        say("\n".join(map(describe, found)) or none)
    if more:
        note("There are more than these.")
