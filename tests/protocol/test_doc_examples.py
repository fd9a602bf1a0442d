"""The examples in the docs do what the docs say."""

import re
import shlex
import sys

import pytest

from scripts.generate import ROOT
from tests.released.names import command_names

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_python_example_on_the_bots_page_runs_and_prints_what_is_shown(shell):
    page = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", page, re.DOTALL)
    assert len(examples) == page.count("```python") > 1
    server = shell.serve()
    shell.start("bot", "easthaven", "--races", 1, "--speed", 1000)
    for source, shown in examples:
        process = shell.start(server.url, "easthaven", program=[sys.executable, "-c", source])
        printed = process.stdout.read()
        assert process.wait() == 0, source
        assert printed == shown if shown else printed, source


@pytest.mark.parametrize("page", PAGES, ids=lambda it: it.name)
def test_the_commands_shown_and_their_flags_exist(page):
    commands = command_names()
    for line in re.findall(r"(?:^|`)(kabal [a-z-][^`\n]*)(?:`|$)", shell_text(page), re.MULTILINE):
        words = shlex.split(line, comments=True)
        flags = {word for word in words if word.startswith("-")} - {"--help"}
        name = " ".join(words[:3]) if " ".join(words[:3]) in commands else " ".join(words[:2])
        assert flags <= set(commands["kabal" if words[1].startswith("-") else name]), line


def shell_text(page):
    """The page's shell blocks, and the code that stands within its sentences."""
    text = page.read_text(encoding="utf-8")
    return "\n".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL) + re.findall(r"`kabal [^`\n]+`", text))
