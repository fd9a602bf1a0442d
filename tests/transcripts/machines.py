"""Feeds a transcript to each state machine. Both report where the player stands after every step."""

import json
import subprocess
from pathlib import Path

from kabal_client import Disconnected, PlayerState
from kabal_engine import GAMES, Refusal, parse_move
from kabal_protocol import encode, read_message, read_request
from kabal_protocol.listings import GameInfo
from tests.support.optional import program

FOLDER = Path(__file__).parent


class PythonMachine:
    def __init__(self):
        self._sent = []
        self.state = PlayerState(self._sent.append)

    def take(self, step):
        """Returns the requests that the step sent."""
        match step:
            case {"ask": request}:
                self.state.ask(read_request(json.dumps(request)), patient=step.get("patient", True))
            case {"play": move}:
                self.state.run.play(parse_move(move))
            case {"dismiss": _}:
                self.state.dismiss()
            case {"reload": _}:
                memory, self.state = self.state.memory, PlayerState(self._sent.append)
                self.state.recall(memory)
            case {"hear": message}:
                had_control = self.state.in_control
                self.state.hear(read_message(json.dumps(message)))
                if self.state.in_control and not had_control:
                    self.state.reopen_last_run()
            case {"cut": code}:
                self.state.hear(Disconnected(code and Refusal(code, "It is over.")))
        sent = [
            {
                "type": it.type,
                **{name: value for name, value in json.loads(encode(it)).items() if name in it.model_fields_set},
            }
            for it in self._sent
        ]
        self._sent.clear()
        return sent

    def report(self):
        state, run, tournaments = self.state, self.state.run, self.state.tournaments
        followed = tournaments.get(tournaments.following)
        return {
            "phase": state.phase,
            "actions": sorted(state.actions),
            "connection": state.connection,
            "busy_elsewhere": state.busy_elsewhere,
            "challenges": len(state.challenges),
            "caught_up": state.caught_up,
            "waiting": bool(state.waiting_message),
            "offers": len(state.ready_rivals),
            "run": run and run.kind,
            "answered": run and len(run.moves),
            "pending": run and len(run.pending),
            "limit_ms": run and run.limit_ms,
            "racing_in": bool(state.racing_in),
            "may_offer_match": state.may_offer_match,
            "invited": bool(tournaments.invitation),
            "waiting_for": [it.you.waiting_for for it in tournaments.awaited],
            "followed": followed and followed.state,
            "there": followed and " ".join(sorted(tournaments.actions_in(followed.code))),
            "live_races": len(tournaments.live.races) if tournaments.live else 0,
            "in_lobby": bool(state.lobby.view),
            "challenged_by": len(state.offers_to_show),
            "challenging": bool(state.lobby.sent),
            "ghosts": run and len(run.ghosts),
            "watched_moves": state.watched and sum(player.moves for player in state.watched.players),
        }


def in_python(transcripts):
    """For each transcript, a report after each step."""

    def replay(steps):
        machine = PythonMachine()
        return [{"sent": machine.take(step), **machine.report()} for step in steps]

    return [replay(steps) for steps in transcripts]


def in_javascript(transcripts):
    games = [GameInfo.of(game).model_dump(mode="json") for game in GAMES.values()]
    given = json.dumps({"games": games, "transcripts": transcripts})
    done = subprocess.run(
        [program("node"), FOLDER / "machine.js"], input=given, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
