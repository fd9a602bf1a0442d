"""Conversations with a real server, to which the Python and the JavaScript state machine are both held.

`scenarios.py` says what the players do, and which phase and actions are right after each step.
`python -m tests.transcripts.record` plays them, and rewrites `recorded/`. A transcript is one player's steps:

    {"ask": REQUEST}, {"play": MOVE}, {"dismiss": true}    what the player does
    {"reload": true}                                       the program starts again, with only its memory
    {"hear": MESSAGE}, {"cut": CODE or null}               what happens to them; a code means for good
    {"sent": REQUEST}                                      what the machine sent because of the step before
    {"expect": {"phase": …, "actions": …, …}}              what the scenario says must now hold
"""

# Importing a scenario registers it.
from . import lobby_scenarios as lobby_scenarios
from . import tournament_scenarios as tournament_scenarios
