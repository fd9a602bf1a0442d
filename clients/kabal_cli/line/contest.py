"""One contest in line mode, from the command to the standings."""

from kabal_engine import Refusal
from kabal_protocol import messages, requests

from ..play.intent import Daily, Intent, JoinChallenge, NewRoom, begin, withdraw
from ..text.contests import describe_contest
from ..text.listings import describe_dailies
from .prompt import Sitting, sitting


async def play_in_lines(intent: Intent, server: str | None, name: str | None, *, as_json: bool) -> None:
    async with sitting(server, name, as_json=as_json) as table:
        try:
            await _play(table, intent)
        finally:
            await withdraw(table.client)


async def _play(table: Sitting, intent: Intent) -> None:
    client, narrator = table.client, table.narrator
    try:
        run = await begin(client, intent)
    except Refusal as refusal:
        if refusal.code == "already_played":
            await _show_standing(table, intent)
        raise
    if run is None and isinstance(intent, NewRoom) and client.room:
        narrator.say(f"Others join with: kabal race --join {client.room.code} --server {client.server}")
        narrator.say(f"Or in a browser: {client.server}/#/room/{client.room.code}")
        if intent.seats > 2:
            narrator.say("Type start to begin with those who are ready.")
    if run and run.kind in ("daily", "challenge"):
        if run.code:
            narrator.say(f"Friends take it on with: kabal challenge --join {run.code} --server {client.server}")
        await table.play(run)
        return await _show_standing(table, JoinChallenge(run.code) if run.code else Daily(run.game.id))
    while True:
        run = run or await table.await_race()
        await table.play(run)
        await client.result(run)
        narrator.say(f"To save your replay: kabal replay {run.id}")
        if run.kind != "race" or not await table.offered_rematch():
            return None
        run = None


async def _show_standing(table: Sitting, intent: Intent) -> None:
    """A daily or a challenge closes much later, so show how things stand. With --json the narrator prints it."""
    if isinstance(intent, JoinChallenge):
        state = await table.client.ask(requests.GetContest(contest=intent.code), messages.ContestState)
        table.narrator.say(f"\n{describe_contest(state)}")
    elif isinstance(intent, Daily):
        dailies = await table.client.ask(requests.GetDailies(), messages.Dailies)
        table.narrator.say(f"\n{describe_dailies(dailies, only=intent.game)}")
