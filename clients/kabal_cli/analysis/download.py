"""Fetches signed replays from a server, and checks them before anything uses them; and tournaments' tables."""

import re
from pathlib import Path
from typing import Literal

from kabal_client import Api
from kabal_engine import Refusal

from ..storage.exports import save_new
from .verify import GameFile, open_text


async def latest_closed_run(api: Api, player: str) -> str:
    history = await api.history(player)
    if run := next((past.run for past in history.runs if past.closed), None):
        return run
    raise Refusal.of("unknown_run.none_closed", name=history.player.name)


async def fetch_replay(api: Api, run: str) -> tuple[GameFile, str]:
    """The game, and the text that was signed."""
    text = await api.replay_text(run)
    game = open_text(text)
    game.check()
    return game, text


async def save_replay(api: Api, run: str, path: Path | None) -> tuple[Path, str | None]:
    """Where it was saved, and the key that signed it."""
    game, text = await fetch_replay(api, run)
    path = path or Path(f"{re.sub(r'[^0-9A-Za-z]', '_', run)}.json")
    save_new(path, text.encode())
    return path, game.key


async def save_table(api: Api, code: str, form: Literal["csv", "xlsx", "json"] | None, path: Path | None) -> Path:
    """Where it was saved. Without a form, the file's name gives it."""
    tournament = await api.tournament(code)
    path = path or Path(f"kabal-{re.sub(r'[^0-9A-Za-z]', '_', tournament.code)}.{form or 'csv'}")
    match form or path.suffix.lower()[1:]:
        case "json":
            save_new(path, tournament.model_dump_json(indent=1, exclude={"id"}).encode() + b"\n")
        case "xlsx":
            save_new(path, await api.tournament_xlsx(tournament.code))
        case _:
            save_new(path, await api.tournament_csv(tournament.code))
    return path
