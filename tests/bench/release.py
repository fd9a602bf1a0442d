"""Release 1.0's source, taken from git, so that a benchmark can run it beside today's."""

import os
import subprocess
from pathlib import Path

COMMIT = "25e03ea"
FOLDERS = ("protocol", "server", "clients")


def unpack_release(folder):
    """Returns the PYTHONPATH that runs it."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", COMMIT, *FOLDERS, "tests"], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return os.pathsep.join(str(folder / name) for name in FOLDERS)
