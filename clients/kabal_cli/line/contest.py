"""One contest in line mode, from the command to the standings."""

from kabal_client import Client, Run
from kabal_engine import Refusal
from kabal_protocol import messages, requests

from ..play.intent import (
    AcceptChallenge,
    Daily,
    Intent,
    JoinChallenge,
    JoinRoom,
    JoinTournament,
    NewRoom,
    begin,
    called_to,
    enter,
    withdraw,
)
from ..play.sign_in import signed_in
from ..text.contests import describe_contest, how_it_ended, title
from ..text.language import t
from ..text.listings import describe_dailies
from ..text.output import report
from ..text.server_words import refusal_text
from ..text.stats import describe_placing
from ..text.tournaments import describe_stage, what_next
from ..text.words import in_words
from .finding import ChangeOfPlan
from .headings import with_headings
from .input import InputReader
from .narrator import Narrator, narrated
from .prompt import Prompt
from .tournament import play_tournament_in_lines


async def play_in_lines(
    intent: Intent | JoinTournament, server: str | None, name: str | None, *, game_named: bool, as_json: bool
) -> None:
    async with narrated(server, name, as_json=as_json) as (client, narrator):
        reader = InputReader()  # Not before, for signing in may ask for a name.
        try:
            prompt = Prompt(client, narrator, reader)
            if isinstance(intent, JoinTournament):
                await play_tournament_in_lines(prompt, (await enter(client, intent.code)).code)
            else:
                await reader.await_headings()
                await _show_last_result(client, narrator)
                for offer in [] if as_json or isinstance(intent, AcceptChallenge) else client.state.offers_to_show:
                    narrator.tell_of_challenge(offer)
                await _play_as_planned(prompt, with_headings(intent, reader.headings, game_named=game_named))
        finally:
            await withdraw(client)
            client.state.dismiss()


async def _show_last_result(client: Client, narrator: Narrator) -> None:
    """Of a run that ended unseen. Not with --json, where a script would take it for the run that it asks for."""
    if narrator.as_json:
        return
    client.state.reopen_last_run()
    narrator.looking_back = True
    await client.until(lambda: client.state.caught_up)
    narrator.looking_back = False
    if (run := client.state.ended_run) and run.finish:
        narrator.say(
            t(
                "In your last {kind}, at {game}, you {how_it_ended}.",
                kind=in_words(run.kind),
                game=title(run.game.id),
                how_it_ended=how_it_ended(run.finish),
            )
        )
        client.state.dismiss()


async def enter_for_later(code: str, server: str | None, name: str | None, *, as_json: bool) -> None:
    async with signed_in(server, name, control="none") as client:
        tournament = await client.tournaments.join(code)
    lines = [f"{tournament.name}: {describe_stage(tournament)}", what_next(tournament)]
    lines.append(
        t(
            "To play, be there in time with: kabal tournament join {code} --server {server}",
            code=tournament.code,
            server=client.server,
        )
    )
    report(tournament, "\n".join(lines), as_json=as_json)


async def _play_as_planned(prompt: Prompt, intent: Intent) -> None:
    while True:
        try:
            return await _play(prompt, intent)
        except ChangeOfPlan as change:
            intent = change.intent


async def _play(prompt: Prompt, intent: Intent) -> None:
    client, narrator = prompt.client, prompt.narrator
    try:
        run = await begin(client, intent)
    except Refusal as refusal:
        if refusal.code == "already_played":
            await _show_standing(prompt, intent)
        raise
    if run is None and isinstance(intent, NewRoom) and client.state.room:
        narrator.say(
            t(
                "Others join with: kabal race --join {code} --server {server}",
                code=client.state.room.code,
                server=client.server,
            )
        )
        narrator.say(t("Or in a browser: {server}/#/room/{code}", server=client.server, code=client.state.room.code))
        if intent.seats > 2:
            narrator.say(
                t("Type start to begin with those who are ready.")
                if intent.play
                else t("Type start without me to begin with those who are ready.")
            )
        narrator.say(t("Type help for what else you can do as the host."))
    sitting_out = isinstance(intent, NewRoom | JoinRoom) and not intent.play
    if run and run.kind in ("daily", "challenge"):
        if run.code:
            narrator.say(
                t(
                    "Friends take it on with: kabal challenge --join {code} --server {server}",
                    code=run.code,
                    server=client.server,
                )
            )
        await prompt.play(run)
        await _show_placing(prompt, run)
        return await _show_standing(prompt, JoinChallenge(run.code) if run.code else Daily(run.game.id))
    while True:
        run = run or await prompt.await_race(sitting_out=sitting_out)
        if not run.tournament:
            await prompt.play(run)
            await client.result(run)
        if code := run.tournament or await called_to(client):
            await play_tournament_in_lines(prompt, code)
        else:
            await _show_placing(prompt, run)
            narrator.say(t("To save your replay: kabal replay {id}", id=run.id))
        # After a match, its players have their room back.
        if run.kind != "race" or not await prompt.offered_rematch():
            return None
        run = None


async def _show_placing(prompt: Prompt, run: Run) -> None:
    """Not with --json, where a script may take the last line for the result."""
    if not prompt.narrator.as_json:
        try:
            lines = describe_placing(await prompt.client.placing(run), leave_out=("daily",))
        except Refusal as refusal:  # It must not cost them the rematch.
            lines = [refusal_text(refusal)]
        for line in lines:
            prompt.narrator.say(line)


async def _show_standing(prompt: Prompt, intent: Intent) -> None:
    """A daily or a challenge closes much later, so show how things stand. With --json the narrator prints it."""
    if isinstance(intent, JoinChallenge):
        state = await prompt.client.ask(requests.GetContest(contest=intent.code), messages.ContestState)
        prompt.narrator.say(f"\n{describe_contest(state)}")
    elif isinstance(intent, Daily):
        dailies = await prompt.client.ask(requests.GetDailies(), messages.Dailies)
        prompt.narrator.say(f"\n{describe_dailies(dailies, only=intent.game)}")
