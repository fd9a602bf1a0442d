"""A client that speaks raw JSON over a real socket, and holds all that it hears against the schema."""

import asyncio
import itertools
import json
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator
from websockets.asyncio.client import connect

from kabal_protocol.schema import json_schema

PATIENCE = 10
"""Seconds. Only a failing test waits this long."""
RELEASES = sorted((Path(__file__).parents[1] / "released").glob("[0-9]*"))
_ids = itertools.count()


@cache
def _definitions():
    return json_schema()["$defs"]


@cache
def validator(side, message_type):
    """None if the schema has no such type."""
    definitions = _definitions()
    for reference in definitions[side]["oneOf"]:
        if definitions[reference["$ref"].rpartition("/")[2]]["properties"]["type"]["const"] == message_type:
            return Draft202012Validator(_inlined(reference, definitions))
    return None


def _inlined(schema, definitions):
    """The schema with its references written out, since following them is most of the cost of a check."""
    if isinstance(schema, list):
        return [_inlined(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inlined(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    return {name: _inlined(value, definitions) for name, value in schema.items()}


@lru_cache(maxsize=256)
def check_against_schema(frame):
    message = json.loads(frame)
    today = validator("Message", message["type"])
    assert today, f"The schema has no message of type {message['type']}"
    today.validate(message)


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.unread = []
        self.heard = []
        self.run = None
        self.seq = 0

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(f"ws{url[4:]}/ws", proxy=None, ping_interval=None, max_queue=None, **options))

    async def hello(self, **fields):
        welcome = await self.ask("hello", protocol=1, **fields)
        assert welcome["type"] == "welcome", welcome
        self.id, self.token, self.welcome = welcome["player"]["id"], welcome["token"], welcome
        return self

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def ask(self, type, **fields):
        fields.setdefault("id", next(_ids))
        await self.send(type, **fields)
        return await self.get(id=fields["id"])

    async def refused(self, type, **fields):
        answer = await self.ask(type, **fields)
        assert answer["type"] == "error", answer
        assert answer["message"].endswith(".")
        return answer["code"]

    async def get(self, type=None, **fields):
        """The first unread message that has these fields."""
        wanted = {**fields, "type": type} if type else fields
        while True:
            for message in self.unread:
                if all(message.get(name) == value for name, value in wanted.items()):
                    self.unread.remove(message)
                    return message
            try:
                self._take(await asyncio.wait_for(self.socket.recv(), PATIENCE))
            except TimeoutError:
                raise AssertionError(f"No {wanted} among {self.unread}") from None

    async def all(self, type):
        """Every unread message of a type that the server has sent so far."""
        await self.ask("ping")
        found = [message for message in self.unread if message["type"] == type]
        self.unread = [message for message in self.unread if message["type"] != type]
        return found

    async def play(self, moves):
        """Send the moves without waiting, then collect their answers."""
        first = self.seq + 1
        for seq, move in enumerate(moves, first):
            await self.send("move", run=self.run["run"], seq=seq, move=move)
        self.seq += len(moves)
        return [await self.get("moved", run=self.run["run"], seq=seq) for seq in range(first, self.seq + 1)]

    async def resign(self):
        return await self.ask("resign", run=self.run["run"])

    def _take(self, frame):
        assert isinstance(frame, str)
        message = json.loads(frame)
        check_against_schema(frame)
        if message["type"] == "run":
            self.run, self.seq = message, message["seq"]
        self.unread.append(message)
        self.heard.append(message)
