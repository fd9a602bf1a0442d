"""`kabal verify` and `kabal review` on records of growing length: `python -m tests.bench.long_games`."""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.support.processes import KABAL

LENGTHS = (5_000, 50_000, 500_000)


def measure(*arguments):
    """CPU seconds and peak MiB of the whole process."""
    process = subprocess.Popen([*KABAL, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    print("| Command | Moves | CPU | Peak memory | Against a tenth of the moves |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder) / "record.txt"
        for command in ("verify", "review"):
            before = None
            for length in LENGTHS:
                record.write_text("game: eight-off\ndeal: 1\n" + "TC-c5 TC-c6\n" * (length // 2))
                seconds, memory = measure(command, record)
                growth = f"{seconds / before[0]:.1f} and {memory / before[1]:.1f} times" if before else ""
                print(f"| `{command}` | {length:,} | {seconds:.1f} s | {memory:.0f} MiB | {growth} |", flush=True)
                before = seconds, memory


if __name__ == "__main__":
    main()
