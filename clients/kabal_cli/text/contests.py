"""Wording for a contest: its players, their finishes and the standings."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Final

from kabal_engine import GAMES, Refusal
from kabal_protocol import messages
from kabal_protocol.clubs.parts import SeasonRow
from kabal_protocol.listings import BoardEntry
from kabal_protocol.parts import Entrant, Finish, Player, RatingChange, Standing
from kabal_protocol.tournaments.parts import TableRow

from .formatting import Rows, clock, columns, day, listed, moment, without_empty_columns
from .language import catalogue, headings, t, tc, tn
from .server_words import phrase_text, refusal_text
from .words import in_words, status_note, with_status

if TYPE_CHECKING:
    from kabal_client import DealChecked

STUCK: Final = t("A dead end: no move gets you further, except to take something back.")
VERSUS: Final = tc("between the names of rivals", "v")
DROPPED: Final = t("You were away for too long, so the race went on without you.")
TIME_NOTE: Final = t("Without a win, Time is when that many cards first got home.")
_SHORT_ENDINGS: Final = {
    "won": tc("short outcome", "won"),
    "resigned": tc("short outcome", "quit"),
    "timeout": tc("short outcome", "time"),
    "abandoned": tc("short outcome", "left"),
    "stopped": tc("short outcome", "stop"),
}
_LIVE_ELSEWHERE: Final = {
    "race": t("Your race is live in another terminal or browser."),
    "daily": t("Your daily is live in another terminal or browser."),
    "challenge": t("Your challenge is live in another terminal or browser."),
}
_UNATTENDED: Final = {
    "race": t("Your race is running, and is lost if you stay away"),
    "daily": t("Your daily is running"),
    "challenge": t("Your challenge is running"),
}


def title(game: str) -> str:
    return catalogue().gettext(GAMES[game].title) if game in GAMES else game


def titles(games: Iterable[str]) -> str:
    *others, last = map(title, dict.fromkeys(games))
    first = ", ".join(others)
    return t("{first} and {last}", first=first, last=last) if others else last


def contest_name(game: str, kind: str) -> str:
    return tc("a game and a kind of contest", "{game} {kind}", game=title(game), kind=in_words(kind))


def past_daily(date: str) -> str:
    return t("Daily of {date}, unranked", date=day(date))


def against(names: Sequence[str], most: int | None = None) -> str:
    return listed(names, most, f" {VERSUS} ")


def labelled(who: Player | Finish | TableRow | SeasonRow) -> str:
    return f"{who.name} [bot]" if who.bot else who.name


def rating(value: int | None, provisional: bool | None) -> str:
    return "" if value is None else f"{value}{'?' * bool(provisional)}"


def rating_change(change: RatingChange | None) -> str:
    return f"{rating(change.after, change.provisional)} ({change.after - change.before:+})" if change else ""


def rating_news(result: messages.Result, player_id: str) -> str:
    """For a player who had left before the race closed. Empty unless it was rated."""
    change = next((it.rating for it in result.standings if it.player == player_id), None)
    if not change:
        return ""
    return t(
        "Your {game} race has closed. Your rating: {rating}", game=title(result.game), rating=rating_change(change)
    )


def how_it_ended(finish: Finish) -> str:
    """For a list, in which it has no subject."""
    time, home, outcome = clock(finish.ms, exact=True), finish.foundation, in_words(finish.outcome)
    return {
        "won": tn("won in {time} with {count} move", "won in {time} with {count} moves", finish.moves, time=time),
        "resigned": tn("resigned with {count} card home", "resigned with {count} cards home", home),
        "timeout": tn("ran out of time with {count} card home", "ran out of time with {count} cards home", home),
        "abandoned": tn("left with {count} card home", "left with {count} cards home", home),
    }.get(finish.outcome) or tn(
        "{outcome} with {count} card home", "{outcome} with {count} cards home", home, outcome=outcome
    )


def describe_finish(finish: Finish) -> str:
    name, time, home, moves = labelled(finish), clock(finish.ms, exact=True), finish.foundation, finish.moves
    ending = {
        "won": tn(
            "{name} won in {time} with {count} move.",
            "{name} won in {time} with {count} moves.",
            moves,
            name=name,
            time=time,
        ),
        "resigned": tn(
            "{name} resigned with {count} card home.", "{name} resigned with {count} cards home.", home, name=name
        ),
        "timeout": tn(
            "{name} ran out of time with {count} card home.",
            "{name} ran out of time with {count} cards home.",
            home,
            name=name,
        ),
        "abandoned": tn("{name} left with {count} card home.", "{name} left with {count} cards home.", home, name=name),
        "stopped": tn(
            "{name}'s run was stopped with {count} card home.",
            "{name}'s run was stopped with {count} cards home.",
            home,
            name=name,
        ),
    }.get(finish.outcome, f"{name} {how_it_ended(finish)}.")
    return f"{ending} {status_note(finish.status)}".rstrip()


def own_win(time: str, moves: int) -> str:
    return tn("You won in {time} with {count} move", "You won in {time} with {count} moves", moves, time=time)


def own_finish(finish: Finish) -> str:
    """A heading."""
    time, home, moves = clock(finish.ms, exact=True), finish.foundation, finish.moves
    return {
        "won": own_win(time, moves),
        "resigned": tn("You resigned with {count} card home", "You resigned with {count} cards home", home),
        "timeout": tn(
            "You ran out of time with {count} card home", "You ran out of time with {count} cards home", home
        ),
        "abandoned": tn("You left with {count} card home", "You left with {count} cards home", home),
        "stopped": tn(
            "Your run was stopped with {count} card home", "Your run was stopped with {count} cards home", home
        ),
    }.get(finish.outcome, t("You {how_it_ended}", how_it_ended=how_it_ended(finish)))


def why_it_does_not_count(finish: Finish) -> str:
    """Only its player and those who rule on it are sent a reason."""
    if finish.status == "struck" and finish.reason:
        return t("This run has been struck: {reason}", reason=finish.reason)
    return phrase_text(finish.reason_phrase) if finish.reason_phrase else finish.reason or status_note(finish.status)


def unfair_deal_text(check: "DealChecked") -> str:
    return refusal_text(Refusal.of("unfair_deal", fault=check.fault, contest=check.contest))


def how_to_appeal(finish: Finish) -> str:
    """For the player's own run."""
    appeal = "" if finish.status == "ok" else t("To appeal: kabal appeal {run}", run=finish.run)
    return f"{t('To see the figures: kabal appeal')}\n{appeal}" if finish.status == "held" else appeal


def short_outcome(outcome: str | None) -> str:
    """For the little room beside a rival's name."""
    return _SHORT_ENDINGS.get(outcome, outcome) if outcome else ""


def in_turn(steps: Sequence[str]) -> str:
    return reduce(lambda first, then: t("{first}, then {then}", first=first, then=then), steps)


def describe_hint(hint: messages.Hint) -> str:
    if hint.moves:
        moves = in_turn(hint.moves[:3])
        return (
            t("Try {moves}. That leads to a win.", moves=moves)
            if hint.verdict == "won"
            else t("Try {moves}.", moves=moves)
        )
    if hint.verdict == "unwinnable":
        return t("This position cannot be won. Take some moves back.")
    return t("This looks like a dead end: no way forward was found. Try taking some moves back.")


def why_unrated(room: messages.Room | None, *, rated: bool) -> str:
    """After a race in `room`, which was `rated` or not."""
    if not room or room.kind != "quick":
        return ""
    if rated:
        return t("A rematch is not rated: only a rival whom the server picks can change your rating.")
    return t("Not rated: rematches never are, nor are races with bots, or with one rival too often in a day.")


def describe_elsewhere(there: messages.Whereabouts) -> str:
    if there.playing in _LIVE_ELSEWHERE:
        return _LIVE_ELSEWHERE[there.playing]
    if there.queued:
        return t("You are looking for a rival in another terminal or browser.")
    if there.room:
        return t("You are in room {room} in another terminal or browser.", room=there.room)
    return t("You are connected in another terminal or browser.")


def describe_unattended(there: messages.Whereabouts) -> str:
    """Of a contest that runs on while no connection has control. Empty if there is none."""
    return "" if there.connected else _UNATTENDED.get(there.playing or "", "")


def needs_time_note(runs: Iterable[BoardEntry | Finish]) -> bool:
    return any(it.outcome not in (None, "won") for it in runs)


def standings_rows(standings: list[Standing], *, provisional: bool = False) -> Rows:
    """While others are still playing, the standings are `provisional`, and only wins are given a rank."""
    ranks = ["" if provisional and it.outcome != "won" else str(it.rank) for it in standings]
    rows = [
        [rank, labelled(it), *finish_cells(it), rating_change(it.rating)]
        for rank, it in zip(ranks, standings, strict=True)
    ]
    return without_empty_columns([headings("#", "Player", "Outcome", "Home", "Time", "Moves", "Rating"), *rows])


def leaders_first(players: Sequence[Entrant], standings: Sequence[Standing] = ()) -> list[Entrant]:
    """Winners in the order of their wins, then the rest by their cards home, and struck runs last."""
    places = {it.player: place for place, it in enumerate(standings)}
    struck = {it.player for it in standings if it.status == "struck"}
    return sorted(players, key=lambda it: (it.id in struck, -it.foundation, places.get(it.id, len(places))))


def describe_progress(players: Sequence[Entrant], most: int | None = None, standings: Sequence[Standing] = ()) -> str:
    ordered = leaders_first(players, standings)
    outcomes = [
        f" ({in_words(it.outcome if it.status == 'ok' else it.status)})" if it.outcome else "" for it in ordered
    ]
    return listed([f"{labelled(it)} {it.foundation}{end}" for it, end in zip(ordered, outcomes, strict=True)], most)


def describe_standings(standings: list[Standing], *, provisional: bool = False) -> str:
    notes = [f"{labelled(it)}: {why}" for it in standings if (why := why_it_does_not_count(it))]
    notes += [TIME_NOTE] if needs_time_note(standings) else []
    return "\n".join([columns(standings_rows(standings, provisional=provisional)), *notes])


def describe_contest(state: messages.ContestState) -> str:
    contest = f"{contest_name(state.game, state.kind)} {state.code or state.contest}"
    if state.closed:
        lines = [t("{contest}, closed", contest=contest)]
    else:
        lines = [
            t("{contest}, open until {when}", contest=contest, when=moment(state.entry_ends))
            if state.entry_ends
            else contest
        ]
    playing = [player for player in state.players if player.outcome is None]
    lines += [describe_standings(state.standings, provisional=bool(playing))] if state.standings else []
    if playing:
        players = describe_progress(playing)
        lines.append(
            t("Playing: {players}", players=players) if state.contest else t("Waiting: {players}", players=players)
        )
    if state.closed:
        lines += [t("{name}'s replay: kabal replay {run}", name=labelled(it), run=it.run) for it in state.standings]
    return "\n".join(lines)


def finish_cells(finish: Finish) -> list[str]:
    outcome = with_status(in_words(finish.outcome), finish.status)
    return [outcome, str(finish.foundation), clock(finish.foundation_ms, exact=True), str(finish.moves)]
