"""Obeys what the player types in an online contest: before the cards, while playing them, and after the result."""

import asyncio
from collections.abc import Callable
from functools import partial

from kabal_client import Client, Run
from kabal_engine import Refusal, read_move
from kabal_engine.shortcuts import stuck

from ..play.intent import in_contest, next_race
from ..text.contests import STUCK, describe_hint, labelled, why_unrated
from ..text.formatting import clock, counted
from ..text.table import draw
from .headings import check_run
from .input import HELP, InputReader, automatic_move, listed_moves
from .narrator import Narrator


class Prompt:
    def __init__(self, client: Client, narrator: Narrator, reader: InputReader) -> None:
        self.client, self.narrator = client, narrator
        self._reader = reader

    async def await_race(self) -> Run:
        client, race = self.client, asyncio.create_task(next_race(self.client))
        try:
            # Piped input is moves, and must wait for the cards.
            while self._reader.interactive and (word := await self._word_unless(self._wait_is_over)):
                try:
                    await client.start() if word == "start" else self.narrator.say("The race has not started.")
                except Refusal as refusal:
                    self._refuse(refusal)
            return await race
        finally:
            if not race.cancel():
                race.exception()  # A lost connection has been raised already, and asyncio would log it again.

    async def play(self, run: Run) -> None:
        """Until the run ends. Raises Refusal if the input ends first."""
        self._reader.check_headings(partial(check_run, run))
        self.narrator.say(f"\n{run.game.title}{f', deal {run.deal}' if run.deal else ''}. Type help for the moves.")
        self._show(run)
        while not run.position.table.won and (word := await self._word_unless(lambda: run.over)):
            if not await self._meant(run, word):
                continue
            try:
                await self._obey(run, word)
            except Refusal as refusal:
                self._refuse(refusal)
        await self.client.answered(run)
        if not (run.over or run.position.table.won):
            raise Refusal.of("input_ended")
        await self.client.finish(run)

    async def offered_rematch(self) -> bool:
        """Ask, and if the answer is yes wait for the others."""
        client = self.client
        if not self._reader.interactive or "rematch" not in client.state.actions:
            return False
        if client.run and (unrated := why_unrated(client.room, rated=client.run.rated)):
            self.narrator.say(unrated)
        self.narrator.say("\nType rematch to race again, or quit.")
        self._reader.drop_typed()
        # Whole words only: a move that was still being typed may begin with q.
        while (word := await self._reader.word()) not in ("rematch", "quit", None):
            self.narrator.say("Type rematch or quit.")
        if word != "rematch":
            return False
        await client.rematch()
        self.narrator.say("Waiting for the others to agree…")
        await client.until(lambda: in_contest(client.state) or not client.state.rivals)
        if in_contest(client.state):
            return True
        self.narrator.say("The others have left." if client.state.room else "The room has expired.")
        return False

    async def _meant(self, run: Run, word: str) -> bool:
        # With --json nothing is printed but messages, so a question could not be seen.
        if self.narrator.as_json or not (question := self._reader.question_about(word)):
            return True
        self.narrator.say(question)
        if not (meant := await self._word_unless(lambda: run.over) == "yes") and not run.over:
            self.narrator.say("The game goes on.")
        return meant

    async def _word_unless(self, condition: Callable[[], object]) -> str | None:
        """The next word, or None if the input ends or the condition holds first."""
        news, typing = asyncio.create_task(self.client.until(condition)), asyncio.create_task(self._reader.word())
        try:
            await asyncio.wait([news, typing], return_when=asyncio.FIRST_COMPLETED)
            if news.done():
                news.result()
                return None
            return typing.result()
        finally:
            news.cancel()
            typing.cancel()

    def _refuse(self, refusal: Refusal) -> None:
        if refusal is self.client.connection.failure:
            raise refusal
        self.narrator.refuse(refusal)
        if self._reader.interactive:
            self._reader.drop_line()

    def _wait_is_over(self) -> bool:
        return in_contest(self.client.state) or self.client.state.deserted

    async def _obey(self, run: Run, word: str) -> None:
        client = self.client
        match word:
            case "help" | "?":
                return self.narrator.say(HELP)
            case "resign":
                await client.resign(run)
                return None
            case "hint":
                return self.narrator.say(describe_hint(await client.hint(run)))
            case "moves":
                await client.answered(run)
                return self.narrator.say(listed_moves(run.position))
            case "auto":
                await client.answered(run)
                while move := automatic_move(run.position):
                    await client.play(run, move)
                    await client.until(lambda: run.over or not run.awaiting_cards)
            case "table":
                pass
            case _:
                await client.play(run, read_move(word))
        if not self._reader.mid_line and (self._reader.interactive or word == "table"):
            await client.until(lambda: run.over or not run.awaiting_cards)
            self._show(run)
        return None

    def _show(self, run: Run) -> None:
        status = [clock(run.elapsed_ms), counted(run.seq, "move"), f"{run.position.table.home} home"]
        status += [f"{labelled(rival)} {rival.foundation}" for rival in run.rivals(self.client.player.id)]
        self.narrator.say(f"\n{draw(run.position.table.seen())}\n{', '.join(status)}")
        if not run.awaiting_cards and stuck(run.position):
            self.narrator.say(STUCK)
