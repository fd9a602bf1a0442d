"""Says what the server says: in sentences, or with --json as the protocol's own messages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from kabal_client import Client, Connected, DealChecked, Disconnected, Notice
from kabal_client.client import Listener
from kabal_engine import Refusal
from kabal_protocol import messages
from kabal_protocol.lobby.messages import Duel
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.moderation.messages import Notices
from kabal_protocol.parts import is_practice
from kabal_protocol.tournaments.messages import Tournament

from ..play.sign_in import signed_in
from ..text.contests import (
    DROPPED,
    against,
    describe_finish,
    describe_progress,
    describe_standings,
    how_to_appeal,
    labelled,
    title,
    unfair_deal_text,
    why_it_does_not_count,
)
from ..text.formatting import clock, day
from ..text.language import t, tn
from ..text.lobby import describe_challenge_to_us, describe_wait_for_answer
from ..text.moderation import notice_text
from ..text.output import complain, emit, note, say
from ..text.rooms import SETTINGS_CHANGED, describe_terms
from ..text.server_words import phrase_text, refusal_text
from ..text.tournaments import describe_offer
from .tournament_news import TournamentNews


@asynccontextmanager
async def narrated(
    server: str | None, name: str | None, *, as_json: bool, bot: bool = False
) -> AsyncIterator[tuple[Client, "Narrator"]]:
    """Sign in, and tell of everything that the server says."""
    # The welcome comes before there is a client to make a narrator for.
    greeting: list[Notice] = []
    hear: Listener = greeting.append
    async with signed_in(server, name, listener=lambda notice: hear(notice), bot=bot) as client:  # noqa: PLW0108
        narrator = Narrator(client, as_json=as_json)
        hear = narrator.hear
        for notice in greeting:
            hear(notice)
        yield client, narrator


class Narrator:
    def __init__(self, client: Client, *, as_json: bool, spectating: bool = False) -> None:
        self.as_json = as_json
        self._client = client
        self._spectating = spectating
        """Whether to tell of the client's own progress too."""
        self.looking_back = False
        """Whether our last run is being fetched, whose finish the caller puts in its own words."""
        self.takes_answers = False
        """Whether the player can answer a challenge by typing a word."""
        self._lost = False
        self._room: messages.Room | None = None
        self._said: dict[str, str] = {}
        self._news = TournamentNews()
        self._offer: str | None = None

    def say(self, text: str) -> None:
        if not self.as_json:
            say(text)

    def refuse(self, refusal: Refusal) -> None:
        complain(refusal, as_json=True) if self.as_json else say(f"{refusal_text(refusal)} [{refusal.code}]")

    def hear(self, notice: Notice) -> None:
        match notice:
            case Disconnected(final=None):
                self._lost = True
                note(t("The connection has dropped. Reconnecting…"))
            case Connected() if self._lost:
                note(t("Connected again."))
            case DealChecked():
                self._report(notice)
            case Connected() | Disconnected():
                pass
            case messages.Error() if notice.id is not None or notice.code == "out_of_order":
                pass  # Raised to whoever asked, or mended by the library.
            case _ if self.as_json:
                emit(notice.model_dump(mode="json", exclude={"id", "token"}))
            case _:
                self._narrate(notice)

    def _narrate(self, message: messages.Message) -> None:
        run = self._client.state.run
        match message:
            case messages.Welcome():
                self._once("welcome", t("Playing as {name}.", name=message.player.name))
            case messages.Error():
                self.refuse(message.refusal())
            case Notices():
                for notice in message.notices:
                    self._once(f"notice {notice.number}", notice_text(notice))
                self._client.moderation.mark_read_soon(message.notices)
            case messages.Paused():
                say(phrase_text(message))
            case messages.Waiting():
                self._once("waiting", phrase_text(message))
            case messages.Queued():
                self._once("queue", t("Waiting for a rival at {game}…", game=title(message.game)))
            case messages.Room() if message.kind == "private" and self._client.room:
                self._tell_of_room(message)
            case messages.ContestState() if self._client.room and message.code == self._client.room.code:
                self._tell_of_others_race(message)
            case messages.Countdown():
                seconds = round(max(0, message.starts_at - self._client.connection.now()) / 1000)
                players = against([labelled(it) for it in message.players])
                say(t("{players}. The race starts in {seconds} s.", players=players, seconds=seconds))
            case messages.Progress():
                watched = self._client.watched
                others = {it.id: it for it in watched.players} if watched and watched.contest == message.contest else {}
                known = others or (run.players if run else {})
                # Every fourth card, so that a screen reader is not drowned.
                for latest in message.players:
                    rival, step = known.get(latest.id), latest.foundation // 4 * 4
                    if rival and 0 < step < 52 and (self._spectating or rival.id != self._client.player.id):
                        self._once(
                            rival.id,
                            tn(
                                "{name} has {count} card home.",
                                "{name} has {count} cards home.",
                                step,
                                name=labelled(rival),
                            ),
                        )
            case messages.Limit():
                say(t("The race now ends at {time}.", time=clock(message.limit_ms)))
            case messages.Finished():
                if not (self.looking_back and message.player == self._client.player.id):
                    self._once(message.run, describe_finish(message))
                if message.player == self._client.player.id and (why := why_it_does_not_count(message)):
                    self._once(f"held {message.run}", f"{why}\n{how_to_appeal(message)}")
            case messages.Result() if not is_practice(message.kind) and message.contest not in self._said:
                heading = t("Standings") if run and run.contest == message.contest else _earlier_standings(message)
                self._once(message.contest, f"\n{heading}\n{describe_standings(message.standings)}")
                own = (it.outcome for it in message.standings if it.player == self._client.player.id)
                if message.kind == "race" and "abandoned" in own and not message.tournament:
                    self._once(f"dropped {message.contest}", DROPPED)
            case Tournament():
                self._tell_of_offer(message)
            case Duel():
                self.tell_of_challenge(message)
        if isinstance(message, Tournament | messages.Finished):
            self._tell_of_tournament()

    def tell_of_challenge(self, offer: DuelOffer) -> None:
        if offer.challenger.id == self._client.player.id:
            if offer.state == "open":
                self._once(offer.offer, describe_wait_for_answer(offer))
        elif offer in self._client.state.offers_to_show:
            how = [t("Type accept or decline.")] * self.takes_answers
            self._once(offer.offer, " ".join([describe_challenge_to_us(offer), *how]))
        elif offer.offer in self._said and offer.state in ("cancelled", "expired"):
            self._once(offer.offer, t("{name}'s challenge is no longer open.", name=labelled(offer.challenger)))

    def _tell_of_tournament(self) -> None:
        state = self._client.state
        if followed := state.tournaments.get(state.tournaments.following):
            # The news that a round is under way can come just ahead of our own countdown to it.
            played = any(run.tournament for run in state.open_runs.values())
            called = followed.you and (race := followed.you.situation.race) and race.playing and not played
            for line in self._news.of(followed, at_table=bool(state.racing_in or called)):
                say(line)

    def _tell_of_offer(self, changed: Tournament) -> None:
        offers = self._client.state.tournaments
        if offer := offers.offer:
            how = t("Type match to accept, or decline.") if offers.invitation else t("Type decline to take it back.")
            self._once(offer.code, f"{describe_offer(offer)} {how}")
        elif changed.code == self._offer and changed.state == "finished":
            say(t("The match is off."))
        self._offer = offer.code if offer else None

    def _tell_of_room(self, room: messages.Room) -> None:
        state = self._client.state
        before = self._room if self._room and self._room.code == room.code else None
        self._room = room
        if state.phase in ("room", "countdown"):
            names = ", ".join(
                t("{name} (away)", name=labelled(seat)) if seat.away else labelled(seat) for seat in room.players
            )
            taken = len(room.players)
            self._once(
                "room",
                t(
                    "Room {code}, {taken} of {seats} seats: {names}.",
                    code=room.code,
                    taken=taken,
                    seats=room.seats,
                    names=names,
                ),
            )
            if room.racing and not any(it.racing and it.id == state.player_id for it in room.players):
                self._once(f"racing {room.contest}", t("A race is under way. You can join the next one."))
        if before and room.revision != before.revision:
            say(" ".join([SETTINGS_CHANGED, f"{describe_terms(room)}.", t("Type ready to agree.")]))
        if before and room.locked != before.locked:
            say(t("The room is locked.") if room.locked else t("The room is unlocked."))
        if before and room.host != before.host:
            host = next(labelled(seat) for seat in room.players if seat.id == room.host)
            say(t("You are the host now.") if state.hosting else t("{host} is the host now.", host=host))
        if state.hosting and state.phase == "room" and not room.racing and state.ready_rivals:
            self._once(
                f"ready {room.contest} {room.revision}",
                t("Ready: {names}.", names=", ".join(map(labelled, state.ready_rivals))),
            )

    def _tell_of_others_race(self, race: messages.ContestState) -> None:
        if race.contest and not race.closed and f"field {race.contest}" not in self._said:
            self._once(f"field {race.contest}", t("Playing: {players}.", players=describe_progress(race.players)))
        for standing in race.standings:
            self._once(standing.run, describe_finish(standing))
        if race.closed and race.contest and race.contest not in self._said:
            self._once(race.contest, "\n".join(["", t("Standings"), describe_standings(race.standings)]))

    def _report(self, check: DealChecked) -> None:
        if self.as_json:
            emit({"type": "deal_checked", "contest": check.contest, "fair": not check.fault, "fault": check.fault})
        if check.fault:
            note(f"\n!!! {unfair_deal_text(check)}\n")
        else:
            self.say(t("The deal was fair: it matches what the server promised and the cards that it showed."))

    def _once(self, topic: str, text: str) -> None:
        if self._said.get(topic) != text:
            self._said[topic] = text
            say(text)


def _earlier_standings(result: messages.Result) -> str:
    if result.date:
        return t("Standings of the daily of {date}", date=day(result.date))
    return t("Standings of an earlier challenge") if result.kind == "challenge" else t("Standings of an earlier race")
