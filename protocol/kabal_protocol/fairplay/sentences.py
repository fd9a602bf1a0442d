"""The English of every sign. Parameters are only numbers."""

from typing import Final

SIGN_SENTENCES: Final = {
    "pace.whole": "The run lasted {seconds} s. Its number of decisions was {decisions}.",
    "pace.quick": "{decisions} decisions in {seconds} s is very quick for a person.",
    "pace.impossible": "{decisions} decisions in {seconds} s is faster than people play.",
    "pace.stretch": "The quickest {decisions} decisions in a row arrived within {seconds} s.",
    "burst.live_link": "{decisions} decisions arrived within {seconds} s, on a connection that had been working.",
    "burst.after_drop": (
        "{decisions} decisions arrived within {seconds} s, after the connection had been slow or down "
        "for up to {silent} s. There was time to make them meanwhile."
    ),
    "burst.too_many_for_drop": (
        "{decisions} decisions arrived within {seconds} s, after the connection had been slow or down "
        "for up to {silent} s. That is too short a time to make so many."
    ),
    "burst.clock_stopped": "{decisions} decisions arrived within {seconds} s, but the server's clock had stood still.",
    "solver.none": "The bundled solver shares none of the run's real choices, which number {choices}.",
    "solver.agrees": (
        "The bundled solver's line has {agreed} of the run's {choices} real choices. "
        "A good player would match those about 1 time in {odds:,}."
    ),
    "solver.beyond_chance": (
        "The bundled solver's line has {agreed} of the run's {choices} real choices, which is far beyond chance."
    ),
    "bot.none": "In the middle of the run, the player did not choose as any bundled bot does.",
    "bot.agrees": (
        "A bundled bot's line has {agreed} of the run's {choices} real choices. "
        "A good player would match those about 1 time in {odds:,}."
    ),
    "bot.beyond_chance": (
        "A bundled bot's line has {agreed} of the run's {choices} real choices, which is far beyond chance."
    ),
    "evenness.even": "The pauses before decisions were much alike: {seconds} s on average, give or take {percent}%.",
    "evenness.varied": "The pauses before decisions were {seconds} s on average, give or take {percent}%.",
    "first_move.waited": "The first decision came after {seconds} s.",
    "undos.counted": "Moves taken back: {undos}. Restarts: {restarts}.",
    "hidden_cards.paid": (
        "Choices whose worth depended on cards that the player had never seen: {choices}. "
        "Of those, {paid} turned out best, where luck would give about {expected}."
    ),
    "earlier_attempt.address": "Other accounts that had already begun this deal from the same address: {attempts}.",
    "earlier_attempt.device": "Other accounts that had already begun this deal on the same device: {attempts}.",
    "unexamined.failed": "The server failed to check this run, through no fault of the player's.",
}
