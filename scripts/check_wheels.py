"""Checks that `make run` needs no compiler, by downloading each pinned dependency's wheel for each platform."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ["3.11", "3.13"]
PLATFORMS = {
    "Intel Mac": ["macosx_13_0_x86_64"],
    "Apple silicon": ["macosx_13_0_arm64"],
    "Alpine on x86-64": ["musllinux_1_2_x86_64", "musllinux_1_1_x86_64"],
    "Alpine on ARM": ["musllinux_1_2_aarch64", "musllinux_1_1_aarch64"],
}


def main() -> int:
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", f"--dest={folder}"]
        for name, tags in PLATFORMS.items():
            for python in PYTHONS:
                target = [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
                command = [*download, *target, f"--constraint={ROOT / 'constraints.txt'}", *wanted]
                done = subprocess.run(command, capture_output=True, text=True, check=False)
                print(f"{name}, Python {python}: {done.stderr if done.returncode else 'ok'}", flush=True)
                failures += bool(done.returncode)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
