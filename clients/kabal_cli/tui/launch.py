"""Opens the full-screen client, and says afterwards what the player must know."""

from typing import Final

from ..play.intent import Intent, TournamentIntent
from ..play.offline_game import OfflineGame
from ..play.sign_in import chosen_server
from ..text.language import t
from ..text.output import note
from .app import KabalApp

_STILL_RUNNING: Final = {
    "race": t("Your race is still running. Start kabal again within a minute to carry on."),
    "daily": t("Your daily is still running. Start kabal again in time to carry on."),
    "challenge": t("Your challenge is still running. Start kabal again in time to carry on."),
}


def launch(server: str | None, name: str | None, start: Intent | TournamentIntent | OfflineGame | None = None) -> int:
    """Returns the exit status."""
    app = KabalApp(chosen_server(server), name, start)
    app.run()
    if (client := app.connector.client) and (run := client.state.contest_run) and run.kind in _STILL_RUNNING:
        note(_STILL_RUNNING[run.kind])
    for warning in app.warnings:
        note(warning)
    return app.return_code or int(bool(app.warnings))
