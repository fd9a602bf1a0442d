"""Tests that need a program which `make test` does not install."""

import os
import shutil

import pytest


def require(found, what):
    """Without it the test is skipped, and says so. In CI, which installs everything, that is a failure."""
    if not found:
        (pytest.fail if os.environ.get("KABAL_REQUIRE_ALL") else pytest.skip)(f"{what} is not installed")
    return found


def program(*names, path=None):
    return require(next(filter(None, (shutil.which(name, path=path) for name in names)), None), names[0])
