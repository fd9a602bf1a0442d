"""The words that a player types in a room between races, and those that only its host may."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Final

from kabal_client import Client
from kabal_engine import Refusal
from kabal_engine.refusal import quoted
from kabal_engine.typed import unwrapped
from kabal_protocol.messages import Room
from kabal_protocol.parts import Player

from ..play.terms import TERMS, read_terms, terms_of
from ..text.contests import labelled
from ..text.language import t
from ..text.rooms import COST_OF_HANDING_OVER, COST_OF_REMOVAL, describe_door, describe_terms, roll_call
from .input import InputReader
from .narrator import Narrator

HELP: Final = t("""\
ready, unready     agree to the next race, or take that back
players            show the room
match, decline     offer or accept a match with your one rival, or turn it down
Only the host:
start              race those who are ready
start without me   let them race, and watch
remove NAME        take a player's seat away; readmit NAME lets them back
lock, unlock       keep newcomers out, or let them in
host NAME          hand the room over
set NAME VALUE     change a setting; set alone lists them""")


class RoomCommands:
    def __init__(
        self, client: Client, narrator: Narrator, reader: InputReader, agrees: Callable[[str], Awaitable[bool]]
    ) -> None:
        self._client, self._say, self._reader, self._agrees = client, narrator.say, reader, agrees

    async def obey(self, word: str) -> bool:
        """False if it is not one of these words. Raises Refusal."""
        client = self._client
        if not (room := client.room) or room.kind != "private":
            return False
        match word:
            case "help" | "?":
                self._say(HELP)
            case "players":
                removed = [t("Removed: {names}", names=", ".join(map(labelled, room.removed)))] if room.removed else []
                link = t("Its link: {server}/#/room/{code}", server=client.server, code=room.code)
                self._say("\n".join([describe_terms(room), describe_door(room), *roll_call(room), *removed, link]))
            case "ready" | "unready":
                await client.ready(word == "ready")
                self._say(t("You are ready.") if word == "ready" else t("You are not ready."))
            case "start":
                if (rest := " ".join(self._reader.rest_of_line().lower().split())) in ("", "without me"):
                    await client.start(play=not rest)
                else:
                    self._say(t("Type start, or start without me."))
            case "lock" | "unlock":
                await client.host.lock(word == "lock")
            case "remove" | "host" | "readmit":
                await self._act_on_player(word, room)
            case "set":
                await self._set(room)
            case _:
                return False
        return True

    async def _act_on_player(self, word: str, room: Room) -> None:
        host, state = self._client.host, self._client.state
        player = _named(self._reader.rest_of_line(), room.removed if word == "readmit" else room.players, word)
        if word == "readmit":
            await host.readmit(player.id)
            self._say(t("{name} can join again.", name=player.name))
            return
        question = (
            t("Remove {name}?", name=player.name) + f" {COST_OF_REMOVAL}"
            if word == "remove"
            else t("Hand over to {name}?", name=player.name) + f" {COST_OF_HANDING_OVER}"
        )
        # What the server will refuse needs no question.
        if not state.hosting or player.id == state.player_id or await self._agrees(question):
            await (host.remove if word == "remove" else host.hand_over)(player.id)

    async def _set(self, room: Room) -> None:
        name, _, value = self._reader.rest_of_line().partition(" ")
        terms = terms_of(room)
        if name.lower() in terms and value:
            await self._client.host.change(**read_terms({name.lower(): value.strip()}))
        else:
            self._say("\n".join(f"set {it} {now}   ({TERMS[it].label}: {TERMS[it].help})" for it, now in terms.items()))


def _named(typed: str, players: Sequence[Player], word: str) -> Player:
    """A name that is hard to type can be given by any part that no other has."""
    if not typed:
        raise Refusal.of("name_needed.after_word", word=word)
    wanted = {typed.casefold(), unwrapped(typed).casefold()} - {""}
    exact = [it for it in players if it.name.casefold() in wanted]
    found = exact or [it for it in players if any(part in it.name.casefold() for part in wanted)]
    if len(found) > 1:
        raise Refusal.of("unknown_player.several", who=quoted(typed), names=", ".join(it.name for it in found))
    if found:
        return found[0]
    if word == "readmit":
        raise Refusal.of("unknown_player.not_removed")
    raise Refusal.of("unknown_player.not_seated", who=quoted(typed))
