import codecs
import sys

import pytest

from kabal_cli.line.input import InputReader
from kabal_engine import BadFile


async def test_input_that_cannot_be_read_is_not_taken_for_its_end(tmp_path, monkeypatch):
    path = tmp_path / "half a character"
    path.write_bytes(codecs.BOM_UTF16_LE + b"x")
    with path.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(BadFile, match="not a text file"):
            await InputReader().word()
