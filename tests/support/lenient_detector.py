"""The known wins are the solver's own lines, sent at once, so the real detector would hold them all.

With this one, holds stay on: a run is stopped, examined, and ended by a second transaction, as on any server.
"""


class FindsNothing:
    """In place of the detector's processes."""

    async def ask(self, job):
        return []

    async def close(self):
        pass


def make_lenient(node):
    node.judge.examiners.quick = node.judge.examiners.thorough = FindsNothing()
    node.judge.timing_findings = lambda case: []
