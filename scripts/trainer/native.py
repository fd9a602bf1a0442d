"""Compiles the C beside this file, and calls it."""

import ctypes
import os
import shlex
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Final

from kabal_engine.blind import facts
from kabal_engine.blind.weights import COUNT, SCALE

from .schedule import Lesson

_FLAGS: Final = (
    *("-O3", "-march=native", "-flto", "-shared", "-fPIC", "-fno-semantic-interposition", "-Wall"),
    # Enough of -ffast-math to vectorise sums, without changing how the rest of the process does arithmetic.
    *("-fno-math-errno", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"),
)
_FILE: Final = struct.Struct(f"<{COUNT}h")


class TrainingFailed(Exception):
    pass


class _Lesson(ctypes.Structure):
    _fields_ = [
        (name, ctypes.c_int if kind is int else ctypes.c_float) for name, kind in Lesson.__annotations__.items()
    ]


class Learner:
    def __init__(self, seed: int) -> None:
        self.library = _compiled()
        self.library.start(ctypes.c_uint64(seed))
        self._weights = (ctypes.c_float * COUNT).in_dll(self.library, "weights")

    def teach(self, lesson: Lesson) -> int:
        """Returns how many of the lesson's games were won."""
        return int(self.library.teach(ctypes.byref(_Lesson(*lesson))))

    def weights_file(self) -> bytes:
        try:
            return _FILE.pack(*(round(weight * SCALE) for weight in self._weights))
        except (struct.error, ValueError, OverflowError):
            raise TrainingFailed("A weight has grown too large for the file. Lower the learning rates.") from None

    def load(self, weights_file: bytes) -> None:
        self._weights[:] = [number / SCALE for number in _FILE.unpack(weights_file)]


def _compiled() -> ctypes.CDLL:
    compiler = shlex.split(os.environ.get("CC") or "cc")
    macros = [f"-D{name}={value}" for name, value in vars(facts).items() if name.isupper()]
    sources = sorted(map(str, Path(__file__).parent.glob("*.c")))
    with tempfile.TemporaryDirectory() as folder:
        library = str(Path(folder, "trainer.so"))
        try:
            subprocess.run([*compiler, *_FLAGS, *macros, *sources, "-lm", "-o", library], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            fault = error.strerror if isinstance(error, OSError) else f"exit status {error.returncode}"
            raise TrainingFailed(f"Cannot compile with {compiler[0]}: {fault}. Set CC to name a C compiler.") from None
        return ctypes.CDLL(library)
