"""All the findings about a run."""

from typing import Final

from kabal_engine import GAMES, Table
from kabal_engine.solver import Budget, solve

from .bot_lines import BotLines
from .case import Case, Finding, Groundwork
from .hidden_cards import hidden_cards_finding
from .line import Line
from .solver_lines import SolverLines
from .timing import timing_findings

POSITIONS_AHEAD: Final = 12_000
"""For a deal that the server has not certified: about what certifying it would have been given."""


def examine(case: Case, *, thorough: bool) -> list[Finding]:
    """Unless `thorough`, it looks only as far as it must to say whether the run is to be held."""
    if case.may_be_studied:
        return list(timing_findings(case))
    line = _line_of(case, ended=True)
    solver = SolverLines(line)
    solved = solver.agreement(case.certified_line, thorough=thorough)
    findings = [solved.finding(line, "solver")] if thorough or solved.strong else []
    findings += timing_findings(case)
    if not thorough and any(finding.strength == "strong" for finding in findings):
        return findings
    bots = BotLines(line, solver, case.compared)
    if (botted := bots.agreement(thorough=thorough)) and (thorough or botted.strong):
        findings.append(botted.finding(line, "bot"))
    if thorough and (hidden := hidden_cards_finding(line, case.moves)):
        findings.append(hidden)
    return findings


def compare_ahead(case: Case) -> Groundwork:
    """The slow part of a quick examination, for a run that is still being played."""
    if case.may_be_studied:
        return Groundwork((), None)
    line = _line_of(case, ended=False)
    solved = case.certified_line or " ".join(map(str, solve(line.game, line.opening, Budget(POSITIONS_AHEAD)).moves))
    return Groundwork(tuple(BotLines(line, SolverLines(line)).comparisons()), solved)


def _line_of(case: Case, *, ended: bool) -> Line:
    game = GAMES[case.game]
    return Line(game, Table.dealt(game, case.deal), case.moves, ended=ended)
