"""All the findings about a run."""

from kabal_engine import GAMES, Table

from .bot_lines import BotLines
from .case import Case, Comparison, Finding
from .hidden_cards import hidden_cards_finding
from .line import Line
from .solver_lines import SolverLines
from .timing import timing_findings


def examine(case: Case, *, thorough: bool) -> list[Finding]:
    """Unless `thorough`, it looks only as far as it must to say whether the run is to be held."""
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


def compare_ahead(case: Case) -> list[Comparison]:
    """The slow part of a quick examination, for a run that is still being played."""
    line = _line_of(case, ended=False)
    return BotLines(line, SolverLines(line)).comparisons()


def _line_of(case: Case, *, ended: bool) -> Line:
    game = GAMES[case.game]
    return Line(game, Table.dealt(game, case.deal), case.moves, ended=ended)
