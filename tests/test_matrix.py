import re
from pathlib import Path

import pytest

from tests.matrix import IN_FIREFOX, ON_A_CLUSTER


@pytest.mark.parametrize(("folder", "entries"), [("browser", IN_FIREFOX), ("server", ON_A_CLUSTER)])
def test_no_entry_has_outlived_its_test(folder, entries):
    folder = Path(__file__).with_name(folder)
    names = [
        f"{path.relative_to(folder).as_posix()}::{name}"
        for path in folder.rglob("test_*.py")
        for name in re.findall(r"def (test_\w+)", path.read_text(encoding="utf-8"))
    ]
    assert [entry for entry in entries if not any(name.startswith(entry) for name in names)] == []
