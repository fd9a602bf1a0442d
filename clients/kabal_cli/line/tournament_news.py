"""Turns each state of a tournament into sentences about what has changed."""

from kabal_protocol.tournaments.messages import Tournament

from ..text.formatting import columns
from ..text.language import tn
from ..text.tournament_rows import bracket_rows, ruling_text
from ..text.tournaments import describe_own_part, describe_stage, describe_table, describe_tournament, verdict


class TournamentNews:
    def __init__(self) -> None:
        self._last: Tournament | None = None
        self._own_part = ""
        self._verdict = ("", "")

    def of(self, tournament: Tournament, *, at_table: bool = False) -> list[str]:
        """A player who is `at_table` is told only of rulings."""
        last, self._last = self._last, tournament
        if last is None or last.code != tournament.code:
            self._own_part = describe_own_part(tournament)
            return [describe_tournament(tournament)]
        heard = last.rulings[-1].number if last.rulings else 0
        news = [ruling_text(it) for it in tournament.rulings if it.number > heard]
        if at_table:
            self._own_part = ""
            return news
        race = tournament.you and tournament.you.situation.race
        if race and race.verdict and self._verdict != (race.contest, race.verdict.key):
            self._verdict = (race.contest, race.verdict.key)
            news.append(verdict(tournament, race.contest))
        if tournament.state == "open" and tournament.entrants != last.entrants:
            news.append(tn("{count} player entered.", "{count} players entered.", tournament.entrants))
        if tournament.bracket and tournament.state != "finished" and last.bracket:
            news += [f"\n{columns(bracket_rows(tournament))}\n"] * (_results(tournament) != _results(last))
        elif _results(tournament) != _results(last):
            news.append(f"\n{describe_table(tournament)}\n")
        if (stage := describe_stage(tournament)) != describe_stage(last):
            news.append(stage)
        if (own_part := describe_own_part(tournament)) != self._own_part:
            self._own_part = own_part
            news += [own_part] if own_part else []
        return news


def _results(tournament: Tournament) -> object:
    scored = [(row.player, row.points, row.scores) for row in tournament.standings if any(row.scores)]
    return scored, [(match.players, match.wins, match.winner) for match in tournament.bracket]
