"""The process that examines runs. Players wait for a quick examination, so only a thorough one has a low priority."""

import gc
import sys

from kabal_server.core.child_process import answer, jobs

from .detector.case import Burst, Case, Comparison
from .detector.examination import compare_ahead, examine

if __name__ == "__main__":
    thorough = sys.argv[1] == "thorough"
    # A search makes many small objects, and keeps nearly all of them until it ends.
    gc.freeze()
    gc.set_threshold(100_000)
    for job in jobs(niceness=10 if thorough else 0):
        case = Case(**job["case"])
        case = case._replace(
            bursts=tuple(map(Burst._make, case.bursts)), compared=tuple(map(Comparison._make, case.compared))
        )
        answer(compare_ahead(case)._asdict() if job["ahead"] else {"findings": examine(case, thorough=thorough)})
