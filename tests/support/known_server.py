"""The `kabal` command, but its server deals the secret deals whose wins the tests know."""

import sys
from functools import partial
from pathlib import Path

COMMAND = [sys.executable, __file__]

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    from kabal_cli import hosting
    from kabal_cli.main import main
    from tests.support.wins import KnownDealer

    hosting.serve = partial(hosting.serve, dealer=KnownDealer())
    main()
