"""What a ruling would undo in a bracket, which whoever rules must see before it is made."""

from collections.abc import Mapping, Sequence

from kabal_engine import Refusal
from kabal_protocol.tournaments.formats.knockout import Match
from kabal_protocol.tournaments.parts import UndoneMatch

from .tournament import Tournament


def undone(
    tournament: Tournament, before: Sequence[Match], after: Sequence[Match], names: Mapping[str, str]
) -> list[UndoneMatch]:
    """The matches that lose their winner, one of their players, or a duel that had counted."""
    new = {(match.round, match.slot): match for match in after}
    return [
        UndoneMatch(
            round=tournament.settings.series_rounds + old.round,
            slot=old.slot,
            players=[names[player] if player else None for player in old.players],
            wins=old.wins,
            winner=names[old.winner] if old.winner else None,
            live=not all(duel.closed for duel in old.duels),
        )
        for old in before
        if not _is_kept(old, new.get((old.round, old.slot)))
    ]


def check_nothing_undone(matches: Sequence[UndoneMatch]) -> None:
    """For a ruling that has not been confirmed."""
    if matches:
        refusal = Refusal.of("needs_confirmation", matches="; ".join(map(_described, matches)))
        refusal.params["undoes"] = [match.model_dump() for match in matches]
        raise refusal


def _is_kept(old: Match, new: Match | None) -> bool:
    return (
        new is not None
        and old.winner in (None, new.winner)
        and set(old.players) - {None} <= set(new.players)
        and {duel.id for duel in old.duels} <= {duel.id for duel in new.duels}
    )


def _described(match: UndoneMatch) -> str:
    one, other = (name or "–" for name in match.players)
    return f"{one} {match.wins[0]}–{match.wins[1]} {other}"
