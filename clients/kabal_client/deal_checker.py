"""Gathers evidence of each deal from what the server says, and checks it when the result reveals the deal."""

import logging
from collections.abc import Iterable

from kabal_protocol import messages

from .fairness import Evidence, Locker
from .notices import DealChecked, Notice
from .run import Run


class DealChecker:
    def __init__(self, locker: Locker) -> None:
        self._locker = locker

    def hear(self, notice: Notice, run: Run | None) -> DealChecked | None:
        """`run` is our run in the notice's contest, before the notice has changed it."""
        match notice:
            case messages.Countdown():
                self._locker.add(notice.contest, Evidence(game=notice.game, commitment=notice.commitment))
            case messages.RunState():
                self.keep([run] if run else [])
                self._locker.add(
                    notice.contest,
                    Evidence(
                        game=notice.game,
                        commitment=notice.commitment,
                        opening=notice.opening,
                        run=notice.run,
                        moves=notice.moves,
                    ),
                )
            # With moves unanswered, the result comes again once they have been.
            case messages.Result() if not (run and run.pending):
                return self._check(notice, run)
        return None

    def keep(self, runs: Iterable[Run]) -> None:
        for run in runs:
            self._locker.add(run.contest, run.evidence)

    def _check(self, result: messages.Result, run: Run | None) -> DealChecked | None:
        self.keep([run] if run else [])
        evidence = self._locker.take(result.contest)
        checked = DealChecked(result.contest, evidence.fault(result)) if evidence else None
        if checked and checked.fault:
            logging.getLogger("kabal").error("%s", checked.warning)
        if run:
            run.check = checked
        return checked
