"""Obeys what the player types in an online contest: before the cards, while playing them, and after the result."""

import asyncio
from collections.abc import Callable
from functools import partial

from kabal_client import Client, Run
from kabal_client.connection import CUT_OFF
from kabal_engine import Refusal, read_move
from kabal_engine.shortcuts import stuck

from ..play.intent import called_to, get_ready, in_contest, next_race
from ..text.contests import STUCK, describe_hint, labelled, past_daily, title, why_unrated
from ..text.formatting import clock
from ..text.language import t, tn
from ..text.table import draw
from ..text.words import in_words, is_yes
from .finding import Finding
from .headings import check_run
from .input import HELP, InputReader, automatic_move, listed_moves
from .narrator import Narrator
from .room import RoomCommands


class Prompt:
    def __init__(self, client: Client, narrator: Narrator, reader: InputReader) -> None:
        self.client, self.narrator = client, narrator
        self._reader, self.interactive = reader, reader.interactive
        self._room = RoomCommands(client, narrator, reader, self.agrees)
        self._finding = Finding(client, narrator)
        narrator.takes_answers = reader.interactive
        client.connection.patient = not reader.interactive

    async def await_race(self, *, sitting_out: bool = False) -> Run:
        """Raises ChangeOfPlan or Refusal."""
        race = asyncio.create_task(next_race(self.client))
        news = [self._finding.introduce_rival, *[self._finding.offer_after_a_wait] * self.interactive]
        telling = [] if self.narrator.as_json else [asyncio.create_task(tell()) for tell in news]
        try:
            if self._reader.interactive or sitting_out:
                await self._take_room_words(self._wait_is_over)
            else:  # Piped input is moves, and must wait for the cards.
                await self._agree_to_changes()
            return await race
        finally:
            for task in telling:
                task.cancel()
            if not race.cancel():
                race.exception()  # A lost connection has been raised already, and asyncio would log it again.

    async def play(self, run: Run) -> None:
        """Until the run ends. Raises Refusal if the input ends first."""
        self._reader.check_headings(partial(check_run, run))
        game = title(run.game.id)
        heading = t("{game}, deal {deal}", game=game, deal=run.deal) if run.deal else game
        if run.kind == "practice" and run.date:
            heading = f"{game}. {past_daily(run.date)}"
        self.narrator.say(f"\n{heading}. " + t("Type help for the moves."))
        if run.grade:
            self.narrator.say(t("This deal is graded {grade}.", grade=in_words(run.grade)))
        for ghost in run.ghosts if run.kind == "ghost" else ():
            self.narrator.say(t("You race the ghost of {name}'s past win. It is not rated.", name=ghost.name))
        self._show(run)
        while not run.position.table.won and (word := await self._word_unless(lambda: run.over)):
            if not await self._meant(run, word):
                continue
            try:
                if not (word in ("accept", "decline") and await self._finding.obey(word)):
                    await self._obey(run, word)
            except Refusal as refusal:
                self.refuse(refusal)
        await self.client.answered(run)
        if not (run.over or run.position.table.won):
            raise Refusal.of("input_ended")
        await self.client.finish(run)

    async def offered_rematch(self) -> bool:
        """Ask, and if the answer is yes wait for the others."""
        client = self.client
        if not (self._reader.interactive and client.state.rivals and client.state.actions & {"rematch", "ready"}):
            return False
        if client.run and (unrated := why_unrated(client.room, rated=client.run.rated)):
            self.narrator.say(unrated)
        private = bool(client.room and client.room.kind == "private")
        ways = (
            t("Type rematch to race again, stay to keep your seat, or quit.")
            if private
            else t("Type rematch to race again, or quit.")
        )
        self.narrator.say(f"\n{ways}")
        if client.state.may_offer_match:
            self.narrator.say(t("Or type match, for the best of three."))
        self._reader.drop_typed()
        # Whole words only: a move that was still being typed may begin with q.
        while (word := await self._word_unless(self._taken_from_room)) not in ("quit", None):
            if word == "rematch":
                if await self._offer_rematch():
                    break
                continue
            if await self._obey_about_match(word):
                continue
            if word in ("accept", "decline") and await self._obey_between_races(word):
                continue
            if private and (word == "stay" or await self._obey_between_races(word)):
                client.state.dismiss()
                self.narrator.say(t("You keep your seat. Type help for what you can do here."))
                return True
            self.narrator.say(t("Type rematch or quit."))
        if word == "rematch":
            self.narrator.say(t("Waiting for the others to agree…"))
            await self._take_room_words(self._rematch_is_settled)
            await client.until(self._rematch_is_settled)
        if await called_to(client):  # A match empties the room, and that can be heard before its countdown.
            return True
        if (code := client.state.removed_from) and not in_contest(client.state):
            raise Refusal.of("removed", code=code)
        if word == "rematch" and not (in_contest(client.state) or client.state.rivals):
            self.narrator.say(t("The others have left.") if client.state.room else t("The room has expired."))
            return False
        return word == "rematch"

    async def _offer_rematch(self) -> bool:
        """False if it did not reach the server."""
        try:
            await get_ready(self.client)
        except Refusal as refusal:
            if refusal.code not in CUT_OFF:
                raise
            self.refuse(refusal)
            return False
        return True

    def _taken_from_room(self) -> object:
        return self.client.state.removed_from or self.client.state.racing_in

    def _rematch_is_settled(self) -> bool:
        state = self.client.state
        return in_contest(state) or not state.rivals or bool(state.room and state.room.racing)

    async def _take_room_words(self, until: Callable[[], object]) -> None:
        while word := await self._word_unless(until):
            if not (await self._obey_about_match(word) or await self._obey_between_races(word)):
                self._reader.drop_line()
                in_room = self.client.state.phase == "room"
                self.narrator.say(
                    t("The race has not started. Type help for what you can do here.")
                    if in_room
                    else t("The race has not started.")
                )

    async def _obey_between_races(self, word: str) -> bool:
        try:
            return await self._finding.obey(word) or await self._room.obey(word)
        except Refusal as refusal:
            self.refuse(refusal)
            return True

    async def _agree_to_changes(self) -> None:
        """A script cannot be asked, and would hold the room up for ever."""
        client, agreed = self.client, 0

        def unseen_revision() -> int:
            return client.room.revision if client.room and client.room.revision != agreed else 0

        while await client.until(lambda: self._wait_is_over() or unseen_revision()) and not self._wait_is_over():
            agreed = unseen_revision()
            await get_ready(client)

    async def agrees(self, question: str, unless: Callable[[], object] | None = None) -> bool:
        if self.narrator.as_json or not self._reader.interactive:
            return True
        self._reader.drop_typed()
        self.narrator.say(" ".join([question, t("Type yes or no.")]))
        if not (agreed := is_yes(await self._word_unless(unless or self._wait_is_over))):
            self.narrator.say(t("Nothing has been changed."))
        return agreed

    async def word_while_waiting(self, until: Callable[[], object]) -> str | None:
        """None once the condition holds. Piped input is moves, and must wait for the cards."""
        if not (word := await self._word_unless(until) if self.interactive else None):
            await self.client.until(until)
        return word

    async def play_afresh(self, run: Run) -> None:
        """One of several runs: what was typed before its cards, and an earlier record's headings, are not for it."""
        if self.interactive:
            self._reader.drop_typed()
        await self.play(run)
        self._reader.forget_headings()

    async def _obey_about_match(self, word: str) -> bool:
        """False if it is no word about a match."""
        client, offer = self.client, self.client.state.tournaments.offer
        try:
            if word == "match":
                await client.tournaments.offer_match()  # This also accepts one.
            elif word == "decline" and offer:
                await client.tournaments.leave(offer.code)
        except Refusal as refusal:
            self.refuse(refusal)
        return word == "match" or (word == "decline" and bool(offer or not client.state.offers_to_show))

    async def _meant(self, run: Run, word: str) -> bool:
        # With --json nothing is printed but messages, so a question could not be seen.
        if self.narrator.as_json or not (question := self._reader.question_about(word)):
            return True
        self.narrator.say(question)
        if not (meant := is_yes(await self._word_unless(lambda: run.over))) and not run.over:
            self.narrator.say(t("The game goes on."))
        return meant

    async def _word_unless(self, condition: Callable[[], object]) -> str | None:
        """The next word, or None if the input ends or the condition holds first."""
        if condition():
            return None  # Without taking a word, which may be the first of the next game.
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

    def refuse(self, refusal: Refusal) -> None:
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
            case "sitout" | "back" if run.tournament:
                await client.tournaments.sit_out(run.tournament, word == "sitout")
                return self.narrator.say(
                    t("You rest after this race.") if word == "sitout" else t("You play on after this race.")
                )
            case "table":
                pass
            case _:
                await client.play(run, read_move(word))
        if not self._reader.mid_line and (self._reader.interactive or word == "table"):
            await client.until(lambda: run.over or not run.awaiting_cards)
            self._show(run)
        return None

    def _show(self, run: Run) -> None:
        status = [
            clock(run.elapsed_ms),
            tn("{count} move", "{count} moves", run.seq),
            t("{cards} home", cards=run.position.table.home),
        ]
        status += [f"{labelled(rival)} {rival.foundation}" for rival in run.rivals(self.client.player.id)]
        self.narrator.say(f"\n{draw(run.position.table.seen())}\n{', '.join(status)}")
        if not run.awaiting_cards and stuck(run.position):
            self.narrator.say(STUCK)
