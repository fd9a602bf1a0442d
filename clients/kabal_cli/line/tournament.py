"""Playing a tournament in line mode: waiting, practising meanwhile, and being called to the table."""

from typing import Final

from kabal_client import Run
from kabal_engine import Refusal
from kabal_protocol.tournaments.messages import Tournament

from ..text.language import t
from ..text.tournaments import COST_OF_WITHDRAWING, describe_tournament
from .prompt import Prompt

WHILE_WAITING: Final = t("""\
standings  show the table
practice   play alone until you are called
sitout     be dealt no more cards until you type back, also during a race
withdraw   leave the tournament
quit       close kabal, and stay entered""")


async def play_tournament_in_lines(prompt: Prompt, code: str) -> None:
    """Until it has finished, or the player is no longer entered. `code` is its public code."""
    client, state = prompt.client, prompt.client.state
    first = await client.tournaments.follow(code)

    def latest() -> Tournament:
        return state.tournaments.get(code) or first

    def called() -> Run | None:
        return run if (run := state.live_run) and run.tournament else None

    def over() -> bool:
        you = latest().you
        out = latest().state == "finished" or not you or you.status not in ("entered", "pending")
        return out and not state.racing_in

    if prompt.interactive and not over():
        prompt.narrator.say(t("While you wait, you can type:") + f"\n{WHILE_WAITING}")
    while not over():
        if run := called():
            await prompt.play_afresh(run)
        elif word := await prompt.word_while_waiting(lambda: called() or over()):
            if word == "quit":
                return
            try:
                await _obey(prompt, word, latest())
            except Refusal as refusal:
                prompt.refuse(refusal)
    # The last race's result can come just behind the final table, and it brings the check of its deal.
    if (run := state.run) and run.tournament == code and latest().state == "finished":
        await client.result(run)


async def _obey(prompt: Prompt, word: str, tournament: Tournament) -> None:
    client, code = prompt.client, tournament.code
    match word:
        case "standings" | "table":
            prompt.narrator.say(describe_tournament(await client.tournaments.get(code)))
        case "practice" | "practise":
            await prompt.play_afresh(await client.practice(tournament.settings.game_of(tournament.round + 1)))
        case "sitout" | "back":
            await client.tournaments.sit_out(code, word == "sitout")
        case "withdraw":
            if await prompt.agrees(t("Withdraw? {cost}", cost=COST_OF_WITHDRAWING), unless=lambda: client.racing):
                await client.tournaments.leave(code)
        case _:
            prompt.narrator.say(t("You have no cards yet. You can type:") + f"\n{WHILE_WAITING}")
