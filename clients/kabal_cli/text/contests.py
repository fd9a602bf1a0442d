"""Wording for a contest: its players, their finishes and the standings."""

from collections.abc import Iterable, Sequence
from typing import Final

from kabal_engine import GAMES
from kabal_protocol import messages
from kabal_protocol.clubs.parts import SeasonRow
from kabal_protocol.listings import BoardEntry
from kabal_protocol.parts import Entrant, Finish, Player, RatingChange, Standing
from kabal_protocol.tournaments.parts import TableRow

from .formatting import Rows, clock, columns, counted, listed, moment, without_empty_columns

STUCK: Final = "A dead end: no move gets you further, except to take something back."
DROPPED: Final = "You were away for too long, so the race went on without you."
CALLED_OFF: Final = "A ruling stopped your run, or you were away for too long."
TIME_NOTE: Final = "Without a win, Time is when that many cards first got home."
_ENDINGS: Final = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "left"}
_SHORT_ENDINGS: Final = {"resigned": "quit", "timeout": "time", "abandoned": "left"}


def title(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def labelled(who: Player | Finish | TableRow | SeasonRow) -> str:
    return f"{who.name} [bot]" if who.bot else who.name


def rating(value: int | None, provisional: bool | None) -> str:
    return "" if value is None else f"{value}{'?' * bool(provisional)}"


def rating_change(change: RatingChange | None) -> str:
    return f"{rating(change.after, change.provisional)} ({change.after - change.before:+})" if change else ""


def how_it_ended(finish: Finish) -> str:
    if finish.outcome == "won":
        return f"won in {clock(finish.ms, exact=True)} with {counted(finish.moves, 'move')}"
    return f"{_ENDINGS.get(finish.outcome, finish.outcome)} with {counted(finish.foundation, 'card')} home"


def why_it_does_not_count(finish: Finish) -> str:
    if finish.status == "struck":
        return f"This run has been struck: {finish.reason or 'no reason was given.'}"
    return finish.reason or ""


def how_to_appeal(finish: Finish) -> str:
    """For the player's own run."""
    return "" if finish.status == "ok" else f"To appeal: kabal appeal {finish.run}"


def short_outcome(outcome: str | None) -> str:
    """For the little room beside a rival's name."""
    return _SHORT_ENDINGS.get(outcome, outcome) if outcome else ""


def describe_hint(hint: messages.Hint) -> str:
    if hint.moves:
        return f"Try {', then '.join(hint.moves[:3])}.{' That leads to a win.' * (hint.verdict == 'won')}"
    if hint.verdict == "unwinnable":
        return "This position cannot be won. Take some moves back."
    return "This looks like a dead end: no way forward was found. Try taking some moves back."


def why_unrated(room: messages.Room | None, *, rated: bool) -> str:
    """After a race in `room`, which was `rated` or not."""
    if not room or room.kind != "quick":
        return ""
    if rated:
        return "A rematch is not rated: only a rival whom the server picks can change your rating."
    return "Not rated: rematches never are, nor are races with bots, or with one rival too often in a day."


def describe_elsewhere(there: messages.Whereabouts) -> str:
    if there.playing not in (None, "practice"):
        return f"Your {there.playing} is live in another terminal or browser."
    if there.queued:
        return "You are looking for a rival in another terminal or browser."
    return f"You are {f'in room {there.room}' if there.room else 'connected'} in another terminal or browser."


def needs_time_note(runs: Iterable[BoardEntry | Finish]) -> bool:
    return any(it.outcome not in (None, "won") for it in runs)


def standings_rows(standings: list[Standing], *, provisional: bool = False) -> Rows:
    """While others are still playing, the standings are `provisional`, and only wins are given a rank."""
    ranks = ["" if provisional and it.outcome != "won" else str(it.rank) for it in standings]
    rows = [
        [rank, labelled(it), *finish_cells(it), rating_change(it.rating)]
        for rank, it in zip(ranks, standings, strict=True)
    ]
    return without_empty_columns([["#", "Player", "Outcome", "Home", "Time", "Moves", "Rating"], *rows])


def leaders_first(players: Sequence[Entrant], standings: Sequence[Standing] = ()) -> list[Entrant]:
    """Winners in the order of their wins, then the rest by their cards home, and struck runs last."""
    places = {it.player: place for place, it in enumerate(standings)}
    struck = {it.player for it in standings if it.status == "struck"}
    return sorted(players, key=lambda it: (it.id in struck, -it.foundation, places.get(it.id, len(places))))


def describe_progress(players: Sequence[Entrant], most: int | None = None, standings: Sequence[Standing] = ()) -> str:
    ordered = leaders_first(players, standings)
    return listed([f"{labelled(it)} {it.foundation}{f' ({it.outcome})' if it.outcome else ''}" for it in ordered], most)


def describe_standings(standings: list[Standing], *, provisional: bool = False) -> str:
    notes = [f"{labelled(it)}: {why}" for it in standings if (why := why_it_does_not_count(it))]
    notes += [TIME_NOTE] if needs_time_note(standings) else []
    return "\n".join([columns(standings_rows(standings, provisional=provisional)), *notes])


def describe_contest(state: messages.ContestState) -> str:
    until = f", open until {moment(state.entry_ends)}" if state.entry_ends else ""
    lines = [f"{title(state.game)} {state.kind} {state.code or state.contest}{', closed' if state.closed else until}"]
    playing = [player for player in state.players if player.outcome is None]
    lines += [describe_standings(state.standings, provisional=bool(playing))] if state.standings else []
    if playing:
        lines.append(f"{'Playing' if state.contest else 'Waiting'}: {describe_progress(playing)}")
    if state.closed:
        lines += [f"{labelled(it)}'s replay: kabal replay {it.run}" for it in state.standings]
    return "\n".join(lines)


def finish_cells(finish: Finish) -> list[str]:
    outcome = finish.outcome if finish.status == "ok" else f"{finish.outcome} ({finish.status})"
    return [outcome, str(finish.foundation), clock(finish.foundation_ms, exact=True), str(finish.moves)]
