"""Opens the full-screen client, and says afterwards what the player must know."""

from ..play.intent import Intent, TournamentIntent
from ..play.offline_game import OfflineGame
from ..play.sign_in import chosen_server
from ..text.output import note
from .app import KabalApp


def launch(server: str | None, name: str | None, start: Intent | TournamentIntent | OfflineGame | None = None) -> int:
    """Returns the exit status."""
    app = KabalApp(chosen_server(server), name, start)
    app.run()
    if (client := app.connector.client) and (run := client.state.contest_run):
        hurry = "within a minute" if run.kind == "race" else "in time"
        note(f"Your {run.kind} is still running. Start kabal again {hurry} to carry on.")
    for warning in app.warnings:
        note(warning)
    return app.return_code or int(bool(app.warnings))
