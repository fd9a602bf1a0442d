"""Another commit's source, taken from git, so that a benchmark can run it beside today's.

KABAL_BASELINE names the commit. It runs on the libraries that are installed now.
"""

import os
import subprocess
from pathlib import Path

BASELINE = os.environ.get("KABAL_BASELINE", "8df0cad")
FOLDERS = ("protocol", "server", "clients")


def unpack(commit, folder):
    """Returns the PYTHONPATH that runs it."""
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit, *FOLDERS, "tests"], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return os.pathsep.join(str(folder / name) for name in FOLDERS)
