"""The `kabal` command, but its server deals the secret deals whose wins the tests know, and lets those wins count.

SKEW_MS sets its machine's clocks wrong.
"""

import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

COMMAND = [sys.executable, __file__]

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    from kabal_cli.host import server
    from kabal_cli.main import main
    from kabal_server.app import serve
    from kabal_server.core.clock import SystemClock
    from tests.support.lenient_detector import make_lenient
    from tests.support.wins import KnownDealer

    class SkewedClock(SystemClock):
        def wall_ms(self):
            return super().wall_ms() + int(os.environ.get("SKEW_MS", "0"))

        def monotonic_ms(self):
            return super().monotonic_ms() + int(os.environ.get("SKEW_MS", "0"))

    @asynccontextmanager
    async def known_serve(*arguments, **options):
        async with serve(*arguments, dealer=KnownDealer(), clock=SkewedClock(), **options) as running:
            make_lenient(running.node)
            yield running

    server.serve = known_serve
    main()
