"""A hundred kills of a real server under load: python -m tests.bench.kills"""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

from tests.e2e.test_kill import kill_under_load
from tests.support.processes import Shell

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Shell(Path(folder))) as shell:
        crowd = asyncio.run(kill_under_load(shell, kills=100, players=20))
    print(
        f"100 kills: {crowd.answered} answered moves in {len(crowd.runs)} runs; none lost, and every run settled once."
    )
