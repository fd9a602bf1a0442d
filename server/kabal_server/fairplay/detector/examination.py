"""All the findings about a run."""

from kabal_engine import GAMES, Table

from .bot_lines import BotLines
from .case import Case, Finding
from .hidden_cards import hidden_cards_finding
from .line import Line
from .solver_lines import SolverLines
from .timing import timing_findings


def examine(case: Case, *, thorough: bool) -> list[Finding]:
    """Unless `thorough`, it looks only as far as it must to say whether the run is to be held."""
    game = GAMES[case.game]
    line = Line(game, Table.dealt(game, case.deal), case.moves)
    solver = SolverLines(line)
    solved = solver.agreement(case.certified_line, thorough=thorough)
    findings = [solved.finding(line, "solver")] if thorough or solved.strong else []
    findings += timing_findings(case)
    if not thorough and any(finding.strength == "strong" for finding in findings):
        return findings
    if (botted := BotLines(line, solver).agreement(thorough=thorough)) and (thorough or botted.strong):
        findings.append(botted.finding(line, "bot"))
    if thorough and (hidden := hidden_cards_finding(line, case.moves)):
        findings.append(hidden)
    return findings
