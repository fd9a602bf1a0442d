"""The process that examines runs."""

import gc

from .detector.case import Case, Finding, Groundwork
from .detector.examination import compare_ahead, examine

# A search makes many small objects, and keeps nearly all of them until it ends.
gc.freeze()
gc.set_threshold(100_000)


def answer(job: tuple[str, Case] | None) -> Groundwork | list[Finding] | None:
    """No job is a way to have this module loaded."""
    if job is None:
        return None
    task, case = job
    return compare_ahead(case) if task == "ahead" else examine(case, thorough=task == "thorough")
