"""What a ruling would undo in a bracket, which its organiser must see before it is made."""

from collections.abc import Sequence

from kabal_engine import Refusal
from kabal_engine.formats.knockout import Match
from kabal_server.core.database import Db

from . import repo
from .tournament import Tournament


def undone(before: Sequence[Match], after: Sequence[Match]) -> list[Match]:
    """The matches that lose their winner, one of their players, or a duel that had counted."""
    return [
        old
        for old, new in zip(before, after, strict=True)
        if old.winner not in (None, new.winner)
        or not set(old.players) - {None} <= set(new.players)
        or not {duel.id for duel in old.duels} <= {duel.id for duel in new.duels}
    ]


async def check_confirmed(db: Db, tournament: Tournament, before: Sequence[Match], after: Sequence[Match]) -> None:
    """For a ruling that has not been confirmed: refuse it, with a list, if it undoes anything."""
    if not (matches := undone(before, after)):
        return
    names = {it.player_id: it.name for it in await repo.members_of(db, tournament.code)}
    undoes = [
        {
            "round": tournament.settings.series_rounds + match.round,
            "slot": match.slot,
            "players": [names[player] if player else None for player in match.players],
            "wins": match.wins,
            "winner": names[match.winner] if match.winner else None,
        }
        for match in matches
    ]
    refusal = Refusal.of("needs_confirmation", matches="; ".join(_described(match, names) for match in matches))
    refusal.params["undoes"] = undoes
    raise refusal


def _described(match: Match, names: dict[str, str]) -> str:
    one, other = (names[player] if player else "–" for player in match.players)
    return f"{one} {match.wins[0]}–{match.wins[1]} {other}"
