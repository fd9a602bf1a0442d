"""The `kabal` command, but its server deals the secret deals whose wins the tests know.

SKEW_MS sets its machine's clocks wrong.
"""

import os
import sys
from functools import partial
from pathlib import Path

COMMAND = [sys.executable, __file__]

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    from kabal_cli.host import server
    from kabal_cli.main import main
    from kabal_server.core.clock import SystemClock
    from tests.support.wins import KnownDealer

    class SkewedClock(SystemClock):
        def wall_ms(self):
            return super().wall_ms() + int(os.environ.get("SKEW_MS", "0"))

        def monotonic_ms(self):
            return super().monotonic_ms() + int(os.environ.get("SKEW_MS", "0"))

    os.environ.setdefault("KABAL_HOLD_MS_PER_DECISION", "0")  # The known wins are the solver's own lines.
    server.serve = partial(server.serve, dealer=KnownDealer(), clock=SkewedClock())
    main()
