"""`kabal admin evidence`: trying the automatic holds on a server's own stored runs."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from ..text.formatting import columns
from .admin_options import Operator
from .options import server_settings
from .shared_options import Commands

if TYPE_CHECKING:
    from kabal_server.fairplay.report import Report

app = Commands()


@app.command()
def evidence(
    operator: Operator,
    ms_per_decision: Annotated[
        int | None, typer.Option(min=1, metavar="MS", help="The threshold to try. By default, the server's setting.")
    ] = None,
    runs: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many of the latest runs.")] = 2000,
) -> None:
    """Report which stored runs the automatic holds would hold. It changes nothing."""
    from kabal_server.fairplay.cases import USUAL_MS_PER_DECISION

    threshold = ms_per_decision or server_settings(data=operator.data).hold_ms_per_decision or USUAL_MS_PER_DECISION
    found = operator.ask(lambda admin: admin.evidence(threshold, runs))
    fields = {
        "ms_per_decision": threshold,
        "examined": dict(found.examined),
        "would_hold": [run._asdict() for run in found.would_hold],
    }
    operator.report(fields, _in_words(found))


def _in_words(found: "Report") -> str:
    from kabal_server.fairplay.report import interval

    if not found.examined:
        return "No stored run against other people got far enough to be judged."
    held = Counter(run.status for run in found.would_hold)
    lines = [f"At {found.ms_per_decision} ms a decision:"]
    for status, total in sorted(found.examined.items()):
        low, high = interval(held[status], total)
        lines.append(
            f"Of {total} run{'s' * (total != 1)} now {status}, {held[status]} would be held: "
            f"{held[status] / total:.1%}, with a 95% interval of {low:.1%} to {high:.1%}."
        )
    if found.would_hold:
        listed = [[run.run, run.name, run.game, run.status, ", ".join(run.signs)] for run in found.would_hold]
        lines += ["", columns(listed)]
    return "\n".join(lines)
