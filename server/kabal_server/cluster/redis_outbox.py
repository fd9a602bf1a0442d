"""Sends each event only to the nodes that are listening for it.

Each node keeps in Redis the set of topics that it listens for: its players, and the contests and codes that they
follow. A script looks a batch of events up in those sets, and publishes to each node's own channel what concerns it.
"""

import asyncio
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, Final, get_args

from pydantic import TypeAdapter
from pydantic_core import to_json
from redis.asyncio import Redis
from redis.exceptions import RedisError

from kabal_server.core.events import Advances, Beat, Event, topics_of

EVENTS: Final[dict[str, TypeAdapter[Any]]] = {kind.__name__: TypeAdapter(kind) for kind in get_args(Event)}
REMEMBERED_SECONDS: Final = 30
"""How long a node that has fallen silent is still sent events, and its topics kept."""

# KEYS: our topics, then each other node's, whose name is also its channel. ARGV: our id, how long topics last, those to
# add, those to remove, then each event's topics and text. Topics have spaces between them, and none means every node.
_ROUTE: Final = """
    local kept = redis.call('EXISTS', KEYS[1])
    redis.call('SADD', KEYS[1], '')
    redis.call('EXPIRE', KEYS[1], ARGV[2])
    for topic in string.gmatch(ARGV[3], '%S+') do redis.call('SADD', KEYS[1], topic) end
    for topic in string.gmatch(ARGV[4], '%S+') do redis.call('SREM', KEYS[1], topic) end
    for node = 2, #KEYS do
        local theirs = {}
        for event = 5, #ARGV, 2 do
            local wanted = ARGV[event] == ''
            for topic in string.gmatch(ARGV[event], '%S+') do
                wanted = wanted or redis.call('SISMEMBER', KEYS[node], topic) == 1
            end
            if wanted then theirs[#theirs + 1] = ARGV[event + 1] end
        end
        if #theirs > 0 then redis.call('PUBLISH', KEYS[node], ARGV[1] .. '[' .. table.concat(theirs, ',') .. ']') end
    end
    return kept"""


class Outbox:
    def __init__(self, redis: Redis, prefix: str, node_id: str) -> None:
        self._redis, self._prefix, self._id = redis, prefix, node_id
        self._route = redis.register_script(_ROUTE)
        self.common_channel, self.own_channel = f"{prefix}events", self._channel_of(node_id)
        self._events: list[Event] = []
        self._topics: set[str] = set()
        self._fresh: set[str] = set()
        """Added since the last `keep_listening`, which may not have known of them."""
        self._to_add: set[str] = set()
        self._to_remove: set[str] = set()
        self._others: dict[str, float] = {}
        """When each other node was last heard."""
        self._wake, self.emptied = asyncio.Event(), asyncio.Event()
        self.emptied.set()

    def add(self, events: Sequence[Event]) -> None:
        if events:
            self._events += events
            self.emptied.clear()
            self._wake.set()

    def heard(self, beat: Beat) -> None:
        if beat.node != self._id:
            self._others[beat.node] = time.monotonic()

    def listen(self, topic: str) -> None:
        self._fresh.add(topic)
        if topic not in self._topics:
            self._topics.add(topic)
            self._to_add.add(topic)
            self._to_remove.discard(topic)
            self._wake.set()

    def keep_listening(self, topics: Iterable[str]) -> None:
        unwanted, self._fresh = self._topics - self._fresh.union(topics), set()
        self._topics -= unwanted
        self._to_remove |= unwanted

    async def run(self) -> None:
        """Whatever has gathered goes at once. If that fails its events are dropped: the store has it all."""
        while True:
            await self._wake.wait()
            self._wake.clear()
            events, self._events = self._events, []
            with suppress(RedisError, OSError):
                await self._send(events)
            if not self._events:
                self.emptied.set()

    async def _send(self, events: list[Event]) -> None:
        since = time.monotonic() - REMEMBERED_SECONDS
        self._others = {node: heard for node, heard in self._others.items() if heard > since}
        beats = [event for event in events if isinstance(event, Beat)]
        routed = [event for event in events if self._others and not isinstance(event, Beat)]
        adding, removing = set(self._to_add), set(self._to_remove)
        values: list[str | bytes | int] = [self._id, REMEMBERED_SECONDS, " ".join(adding), " ".join(removing)]
        values += [part for event in routed for addressed in _addressed(event) for part in addressed]
        kept = await self._route([self.own_channel, *map(self._channel_of, self._others)], values)
        self._to_add = (self._to_add - adding) | (removing & self._topics)
        self._to_remove -= removing
        if not kept:  # Redis has been emptied or restarted.
            self._to_add = set(self._topics)
            self._wake.set()
        if beats:  # These go to every node, which is how nodes learn of each other.
            texts = b",".join(map(_encoded, beats))
            await self._redis.publish(self.common_channel, b"%b[%b]" % (self._id.encode(), texts))

    def _channel_of(self, node_id: str) -> str:
        return f"{self._prefix}node:{node_id}"


def _addressed(event: Event) -> Iterator[tuple[str, bytes]]:
    if isinstance(event, Advances):
        for contest, runs in groupby(sorted(event.runs), lambda run: run[0]):
            yield contest, to_json(["Advances", {"runs": list(runs)}])
    elif (topics := topics_of(event)) != []:
        yield " ".join(topics or ()), _encoded(event)


def _encoded(event: Event) -> bytes:
    name = type(event).__name__
    return b'["%b",%b]' % (name.encode(), EVENTS[name].dump_json(event))
