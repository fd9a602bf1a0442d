"""A tournament's log: every start and every ruling, signed as it is made and chained to the one before."""

from collections.abc import Iterable, Mapping
from typing import Any, Final

from pydantic import AliasChoices, Field

from kabal_engine import Refusal

from ..parts import Model
from ..scoring import RULES
from ..signatures import SigningKey, signed_by
from .parts import TournamentSettings

_DOMAIN: Final = b"kabal/1/tournament/"
MOST_REPLAYS_ASKED: Final = 100
"""Of those that a log names, in one request."""
PRIVATE_REASON: Final = "private_reason"
"""The reason for a hold or a strike is stored under this name, beside the signed fields, and is not published."""


class Entry(Model):
    """`action` is an organiser's, or one of the server's.

    The server's are `created`, `rules`, `round_started`, `seeded`, `duel_started`, `walkover`, `hold`, `replay_held`,
    `forfeit_held`, `close`, `unclose`, `reopen` and `finished`.
    """

    action: str
    version: int = 1
    """Of the rules by which the tournament is scored. It can rise only before the first race."""
    tournament: str = ""
    number: int = 0
    """From 1."""
    time: int = 0
    by: str | None = None
    player: str | None = None
    reason: str | None = Field(None, validation_alias=AliasChoices("reason", PRIVATE_REASON))
    round: int | None = None
    slot: int | None = None
    run: str | None = None
    contest: str | None = None
    game: str | None = None
    contests: list[str] = Field(default_factory=list)
    """The duels that a ruling makes void, if it is not for a whole round."""
    players: list[str] = Field(default_factory=list)
    """The first organisers; a race's entrants; those who may be seeded; or, at the finish, everyone in the table."""
    runs: dict[str, str] = Field(default_factory=dict)
    """By player. An entrant who was dealt no cards has none."""
    settings: TournamentSettings | None = None
    changed: list[str] = Field(default_factory=list)
    lot: str | None = None
    """For a cup's `seeded`: the last round's seed, or its deal's number."""
    no_effect: bool | None = None
    """Set for a ruling on a run whose race no longer counts."""


def signed_entry(signer: SigningKey, entry: Entry, previous_signature: str) -> dict[str, Any]:
    fields = {name: value for name, value in entry.model_dump(mode="json").items() if value not in (None, [], {})}
    private = {PRIVATE_REASON: fields.pop("reason")} if entry.reason and entry.action in ("hold", "strike") else {}
    return signer.signed(_DOMAIN, {**fields, "previous": previous_signature}) | private


def stand_in_for(signer: SigningKey, signed: Mapping[str, Any]) -> dict[str, Any]:
    """An entry whose reason was signed with it, without that reason. It takes the original's place in the chain."""
    fields = {name: value for name, value in signed.items() if name not in ("reason", "signature")}
    return signer.signed(_DOMAIN, {**fields, "stands_for": signed["signature"]})


def read_log(code: str, entries: Iterable[Mapping[str, Any]], key: str) -> list[Entry]:
    """Raises Refusal unless they are this tournament's, signed by this key, and whole from its first entry on."""
    log: list[Entry] = []
    previous = ""
    for number, fields in enumerate(entries, 1):
        if (signer := signed_by(_DOMAIN, fields)) != key:
            raise Refusal.of("wrong_key.another", key=signer)
        if fields.get("version") not in range(1, RULES + 1):
            raise Refusal.of("bad_file.log_version", version=RULES)
        if (fields.get("tournament"), fields.get("number"), fields.get("previous")) != (code, number, previous):
            raise Refusal.of("false_result.log_gap", number=number)
        log.append(Entry.model_validate(fields))
        previous = fields.get("stands_for", fields["signature"])
    return log
