"""The commands of `kabal admin` for moderators, the queue, the log, closures, barred words and invitations."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ..text.output import emit, note, report, say
from .admin_options import Data, Database, Duration, Player, Reason, with_store
from .options import Json

if TYPE_CHECKING:
    from pydantic import BaseModel

    from kabal_protocol.moderation.parts import GroupKind, LoggedAction

M = TypeVar("M", bound="BaseModel")
Search = Annotated[str, typer.Argument(metavar="[TEXT]", help="Any part of a name.", show_default=False)]
Closed = Annotated[bool, typer.Option("--closed", help="Only those that have been closed.")]
Codes = Annotated[list[str], typer.Argument(metavar="CODE...", help="Of a tournament or a club.")]
Words = Annotated[list[str] | None, typer.Argument(help="A * at either end also matches inside a longer word.")]
WordFile = Annotated[Path | None, typer.Option("--file", metavar="FILE", help="A list of words, as text, CSV or JSON.")]
app = typer.Typer()


@app.command()
def grant(
    player: Player, reason: Reason = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Make a player a moderator."""
    _do(data, database, as_json, "grant", reason, player=player)


@app.command()
def ungrant(
    player: Player, reason: Reason = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Take the moderator's role back."""
    _do(data, database, as_json, "ungrant", reason, player=player)


@app.command()
def moderators(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """List the moderators."""
    found = with_store(data, database, lambda admin: admin.moderators())
    _list(found, lambda it: f"{it.id}  {it.name}", "There is no moderator.", as_json=as_json)


@app.command()
def queue(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """List the appeals, held runs and reports that wait."""
    from ..text.moderation import describe_item

    found = with_store(data, database, lambda admin: admin.queue())
    _list(found.items, describe_item, "Nothing waits.", as_json=as_json, more=found.more)


@app.command()
def review(run: str, data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Show a run's evidence, appeal, reports and rulings."""
    from ..text.moderation import describe_review

    found = with_store(data, database, lambda admin: admin.review(run))
    report(found.model_dump(), describe_review(found), as_json=as_json)


@app.command()
def dismiss(
    case: str, reason: Reason = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Reject an appeal or a report, by the id that the queue gives it."""
    _do(data, database, as_json, "dismiss", reason, case=case)


@app.command()
def unlock_name(
    player: Player, reason: Reason = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Let a renamed player choose their own name again."""
    _do(data, database, as_json, "unlock_name", reason, player=player)


@app.command()
def players(
    text: Search = "",
    banned: Annotated[bool, typer.Option("--banned", help="Only those who are banned.")] = False,
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Find players."""
    from ..text.moderation import describe_account

    found = with_store(data, database, lambda admin: admin.players(text, only_banned=banned))
    _list(found.players, describe_account, "No player was found.", as_json=as_json, more=found.more)


@app.command()
def rooms(text: Search = "", data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Find open rooms, by their code or by who is in them."""
    from ..text.moderation import describe_room

    found = with_store(data, database, lambda admin: admin.rooms(text))
    _list(found.rooms, describe_room, "No room was found.", as_json=as_json, more=found.more)


@app.command()
def tournaments(
    text: Search = "", closed: Closed = False, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Find tournaments, listed or not, by a code, their name or an organiser's."""
    _find_groups(data, database, "tournament", text, closed=closed, as_json=as_json)


@app.command()
def clubs(
    text: Search = "", closed: Closed = False, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Find clubs, by a code, their name or an organiser's."""
    _find_groups(data, database, "club", text, closed=closed, as_json=as_json)


@app.command()
def close(
    codes: Codes,
    reason: Annotated[str, typer.Option(help="Kept in the log, and told to its people.")],
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Close tournaments or clubs. A server that is not running carries it out when it starts."""
    _do_each(data, database, as_json, "close", reason, ({"code": code} for code in codes))


@app.command()
def reopen(
    codes: Codes, reason: Reason = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Take a closing back. A tournament that had begun stays finished."""
    _do_each(data, database, as_json, "reopen", reason, ({"code": code} for code in codes))


@app.command()
def log(
    before: Annotated[int | None, typer.Option(min=1, max=2**31 - 1, metavar="N", help="Only earlier lines.")] = None,
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """List what you and the moderators have done, newest first."""
    from ..text.moderation import describe_line

    page = with_store(data, database, lambda admin: admin.log(before))
    _list(page.lines, describe_line, "The log is empty.", as_json=as_json)
    if page.before:
        note(f"For earlier lines: --before {page.before}")


@app.command()
def bar(
    words: Words = None, file: WordFile = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Bar words from new names. With none, list those that are barred."""
    from ..storage.word_lists import words_in

    if words or file:
        parted = [word for typed in words or [] for word in words_in(typed, str) or [typed]]
        _do_each(data, database, as_json, "bar", None, ({"word": word} for word in _words_given(parted, file)))
    else:
        barred = with_store(data, database, lambda admin: admin.barred_words())
        report({"words": barred}, "\n".join(barred) or "No word is barred.", as_json=as_json)


@app.command()
def unbar(
    words: Words = None, file: WordFile = None, data: Data = None, database: Database = None, as_json: Json = False
) -> None:
    """Allow barred words again."""
    _do_each(data, database, as_json, "unbar", None, ({"word": word} for word in _words_given(words, file)))


@app.command()
def invite(
    uses: Annotated[int, typer.Option(min=1, max=10_000, help="How many players it lets in.")] = 1,
    duration: Duration = None,
    remark: Annotated[str | None, typer.Option("--note", help="Whom it is for.")] = None,
    data: Data = None,
    database: Database = None,
    as_json: Json = False,
) -> None:
    """Make an invitation to an invitation-only server. It lasts 14 days unless you say otherwise."""
    _do(data, database, as_json, "invite", remark, uses=uses, duration_ms=duration)


@app.command()
def uninvite(code: str, data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """Withdraw an invitation. Those who have used it stay."""
    _do(data, database, as_json, "uninvite", None, code=code)


@app.command()
def invitations(data: Data = None, database: Database = None, as_json: Json = False) -> None:
    """List the invitations that still work."""
    from ..text.moderation import describe_invitation

    found = with_store(data, database, lambda admin: admin.invitations())
    _list(found, describe_invitation, "No invitation is open.", as_json=as_json)


def _find_groups(
    data: Path | None, database: str | None, kind: "GroupKind", text: str, *, closed: bool, as_json: bool
) -> None:
    from kabal_protocol.moderation.requests import FindGroups

    from ..text.moderation import describe_group

    request = FindGroups.model_construct(kind=kind, text=text, closed=closed)
    found = with_store(data, database, lambda admin: admin.groups(request))
    _list(found.groups, describe_group, f"No {kind} was found.", as_json=as_json, more=found.more)


def _words_given(words: list[str] | None, file: Path | None) -> list[str]:
    """All are checked before any is acted on."""
    from kabal_server.accounts.name_policy import read_barred_word

    from ..storage.word_lists import read_word_list

    if not (given := [*(words or []), *(read_word_list(file, read_barred_word) if file else [])]):
        raise typer.BadParameter("Give at least one word.")
    return [read_barred_word(word) for word in given]


def _do(
    data: Path | None, database: str | None, as_json: bool, action: "LoggedAction", reason: str | None, **fields: Any
) -> None:
    _do_each(data, database, as_json, action, reason, [fields])


def _do_each(
    data: Path | None,
    database: str | None,
    as_json: bool,
    action: "LoggedAction",
    reason: str | None,
    each: Iterable[dict[str, Any]],
) -> None:
    from kabal_server.moderation.actions import Order

    from ..text.moderation import describe_outcome

    orders = [Order(action, reason, **fields) for fields in each]
    for outcome in with_store(data, database, lambda admin: admin.do(*orders)):
        report(outcome.model_dump(exclude={"type"}), describe_outcome(outcome), as_json=as_json)


def _list(found: Sequence[M], describe: Callable[[M], str], none: str, *, as_json: bool, more: bool = False) -> None:
    if as_json:
        for item in found:
            emit(item.model_dump())
    else:
        say("\n".join(map(describe, found)) or none)
    if more:
        note("There are more than these.")
