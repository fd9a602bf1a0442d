"""Checks that `make run` needs no compiler, by downloading each pinned dependency's wheel for each platform."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PYTHONS = ["3.11", "3.13"]
PLATFORMS = {
    "Intel Mac": ("darwin", "x86_64", ["macosx_13_0_x86_64"]),
    "Apple silicon": ("darwin", "arm64", ["macosx_13_0_arm64"]),
    "Alpine on x86-64": ("linux", "x86_64", ["musllinux_1_2_x86_64", "musllinux_1_1_x86_64"]),
    "Alpine on ARM": ("linux", "aarch64", ["musllinux_1_2_aarch64", "musllinux_1_1_aarch64"]),
}


def applying(lines: list[str], environment: dict[str, str]) -> list[str]:
    """Without their markers, which pip would hold against this machine whatever its `--platform`."""
    requirements = [Requirement(line) for line in lines if line and not line.startswith("#")]
    return [str(it).partition(";")[0] for it in requirements if not it.marker or it.marker.evaluate(environment)]


def main() -> int:
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", f"--dest={folder}"]
        constraints = Path(folder, "constraints.txt")
        for name, (system, machine, tags) in PLATFORMS.items():
            for python in PYTHONS:
                environment = {"sys_platform": system, "platform_machine": machine, "python_version": python}
                constraints.write_text("\n".join(applying(pins, environment)))
                target = [f"--python-version={python}", *(f"--platform={tag}" for tag in tags)]
                command = [*download, *target, f"--constraint={constraints}", *applying(wanted, environment)]
                done = subprocess.run(command, capture_output=True, text=True, check=False)
                print(f"{name}, Python {python}: {done.stderr if done.returncode else 'ok'}", flush=True)
                failures += bool(done.returncode)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
