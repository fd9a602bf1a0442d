"""The hub on Redis, for a cluster. All that it holds either expires or is posted again within a second."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Final

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ClusterCrossSlotError, ClusterDownError, MovedError, ReadOnlyError, RedisError

from kabal_engine import Refusal
from kabal_server.core.database import StoreUnavailable
from kabal_server.core.events import Beat, Event
from kabal_server.core.rate_limit import Rate
from kabal_server.core.tasks import Tasks

from .hub import LocalHub, Ticket
from .redis_outbox import EVENTS, Outbox

log = logging.getLogger("kabal")
TICKETS_LAST_MS: Final = 2000
QUIET_SECONDS: Final = 3
"""Every node publishes its beat each second, so a subscription that is quiet for this long is dead."""

_TICKETS: Final = TypeAdapter(list[Ticket])
_FAILURES: Final = (RedisError, OSError)

# KEYS: the tickets and their expiry times, each by node. ARGV: this node, its tickets, how long they last.
_EXCHANGE: Final = """
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
    redis.call('ZADD', KEYS[2], now + ARGV[3], ARGV[1])
    for _, node in ipairs(redis.call('ZRANGEBYSCORE', KEYS[2], 0, now)) do
        redis.call('HDEL', KEYS[1], node)
        redis.call('ZREM', KEYS[2], node)
    end
    return redis.call('HVALS', KEYS[1])"""
# Unlike a ping, it fails wherever those scripts would: on a replica, in cluster mode, out of memory, or by an ACL.
_PROBE: Final = "return redis.call('SET', KEYS[3], '', 'PX', 1000)"
# Rate.spend, made atomic. ARGV: now, the milliseconds that one unit takes to come back, burst, cost.
_SPEND: Final = """
    local now, unit, burst, cost = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
    local start = math.max(tonumber(redis.call('GET', KEYS[1])) or now, now)
    if start + math.max(cost, 1) * unit > now + burst * unit + 0.001 then return 0 end
    local full_at = start + cost * unit
    redis.call('SET', KEYS[1], string.format('%.3f', full_at), 'PX', math.ceil(full_at - now) + 1000)
    return 1"""


class RedisHub(LocalHub):
    shared = True

    def __init__(self, url: str, cluster: str, node_id: str, tasks: Tasks) -> None:
        """`cluster` keeps this cluster's keys and channel apart from any other's on the same Redis."""
        super().__init__()
        try:
            # The ordinary pool raises when it is exhausted; this one makes callers wait.
            options: dict[str, Any] = {"socket_timeout": 2, "socket_connect_timeout": 2, "retry": Retry(NoBackoff(), 1)}
            self._redis = Redis.from_pool(BlockingConnectionPool.from_url(url, max_connections=16, **options))
        except ValueError:
            raise Refusal.of("bad_redis.address") from None
        self._prefix, self._id = f"kabal:{cluster}:", node_id
        self._exchange, self._spend = self._redis.register_script(_EXCHANGE), self._redis.register_script(_SPEND)
        self._probe = self._redis.register_script(_PROBE)
        self._ticket_keys = [f"{self._prefix}tickets", f"{self._prefix}ticket-times"]
        self._outbox = Outbox(self._redis, self._prefix, node_id)
        self.subscribe(Beat, self._outbox.heard)
        self._subscribed = asyncio.Event()
        self._tasks = tasks
        self._services = {"Publishing to Redis": self._outbox.run, "Listening to Redis": self._listen}
        self._posted_tickets = False

    async def open(self) -> None:
        try:
            await self._try_writing()
            for name, service in self._services.items():
                self._tasks.keep_running(name, service)
            await asyncio.wait_for(self._subscribed.wait(), 5)
        except _FAILURES as error:
            await self.close()
            if isinstance(error, ReadOnlyError):
                raise Refusal.of("bad_redis.read_only") from None
            if isinstance(error, ClusterCrossSlotError | ClusterDownError | MovedError):
                raise Refusal.of("bad_redis.cluster") from None
            if str(error):
                raise Refusal.of("bad_redis", cause=str(error)) from None
            raise Refusal.of("bad_redis.subscribe") from None

    def publish(self, events: Sequence[Event]) -> None:
        self._outbox.add(events)
        super().publish(events)

    def listen(self, topic: str) -> None:
        self._outbox.listen(topic)

    def keep_listening(self, topics: Iterable[str]) -> None:
        self._outbox.keep_listening(topics)

    async def check(self) -> None:
        try:
            await self._try_writing()
        except _FAILURES as error:
            if isinstance(error, ReadOnlyError):
                # After a failover the address leads to the new primary, but open connections stay with the old.
                with suppress(*_FAILURES):
                    await self._redis.connection_pool.disconnect()
            raise StoreUnavailable(f"Redis: {str(error) or 'no answer'}") from error
        if not self._subscribed.is_set():
            raise StoreUnavailable("Redis: not subscribed")

    async def exchange_tickets(self, own: Sequence[Ticket]) -> list[Ticket]:
        # A node starts duels for its own players only, so with none waiting it has no need of the rest.
        if own or self._posted_tickets:
            with suppress(*_FAILURES):
                values: list[str | bytes | int] = [self._id, _TICKETS.dump_json(list(own)), TICKETS_LAST_MS]
                posted = await self._exchange(self._ticket_keys, values)
                self._posted_tickets = bool(own)
                return [ticket for tickets in posted for ticket in _TICKETS.validate_json(tickets)]
        return []

    async def spend(self, key: str, rate: Rate, now: int, cost: int) -> bool:
        try:
            return bool(await self._spend([self._prefix + key], [now, 1000 / rate.per_second, rate.burst, cost]))
        except _FAILURES:
            return await super().spend(key, rate, now, cost)

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._outbox.emptied.wait(), 0.3)
        for name in self._services:
            await self._tasks.stop_service(name)
        await self._redis.aclose()

    async def _try_writing(self) -> None:
        await self._probe([*self._ticket_keys, f"{self._prefix}probe"])

    async def _listen(self) -> None:
        while True:
            with suppress(*_FAILURES):
                async with self._redis.pubsub() as channel:
                    await channel.subscribe(self._outbox.common_channel, self._outbox.own_channel)
                    while message := await channel.get_message(timeout=QUIET_SECONDS):
                        self._subscribed.set()
                        if message["type"] == "message" and not message["data"].startswith(self._id.encode()):
                            self._receive(message["data"][len(self._id) :])
                    continue  # Only quiet, perhaps: subscribing again costs nothing, and shows whether it is worse.
            self._subscribed.clear()
            await asyncio.sleep(0.2)

    def _receive(self, data: bytes) -> None:
        for name, fields in from_json(data):
            # During an upgrade, another node may send what this one cannot read.
            with suppress(KeyError, ValidationError):
                event = EVENTS[name].validate_python(fields)
                try:
                    super().publish([event])
                except Exception:
                    log.exception("An event from another node failed")
