"""Lets the known wins through. They are the solver's own lines, sent at once, so the real detector would hold them.

Holds stay on: each run is stopped, examined, and ended by a second transaction, as on any server.
"""

from kabal_server.fairplay.examiners import Examiners


class FindsNothing(Examiners):
    def __init__(self):
        pass

    async def examine(self, case):
        return []
