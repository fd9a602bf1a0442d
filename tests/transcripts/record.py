"""Rewrites recorded/ from a real server: python -m tests.transcripts.record [SCENARIO...]"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from .recorder import record, stage
from .scenarios import SCENARIOS

RECORDED = Path(__file__).with_name("recorded")


async def transcript_of(scenario):
    with tempfile.TemporaryDirectory() as folder:
        async with stage(Path(folder)) as world:
            return (await record(world, scenario)).steps


if __name__ == "__main__":
    for name in sys.argv[1:] or SCENARIOS:
        lines = (json.dumps(step, separators=(",", ":")) + "\n" for step in asyncio.run(transcript_of(SCENARIOS[name])))
        (RECORDED / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
