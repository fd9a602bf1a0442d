"""Puts a server together, starts it and stops it. It is the only module that knows every feature."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from kabal_engine import Refusal
from kabal_protocol import codec
from kabal_protocol.messages import Message
from kabal_protocol.parts import Player
from kabal_protocol.replay import Signer

from .accounts import handlers as accounts
from .accounts import sign_in_cookie
from .accounts.deletion import Deletion
from .accounts.names import name_keys
from .clubs import wiring as clubs
from .clubs.repo import memberships_of
from .cluster.heartbeat import WATCH_MS, Heartbeat
from .cluster.hub import Hub, LocalHub
from .contests import handlers as contests
from .contests.kind import Kinds
from .contests.lifecycle import Contests
from .contests.race import RACE
from .core.causes_repo import Due
from .core.clock import Clock, PlayClock, SteadyClock, SystemClock
from .core.database import Store, StoreUnavailable
from .core.health import Health
from .core.idempotency import ANSWERS_KEPT_SECONDS, forget_old_answers
from .core.ids import new_id
from .core.keys import server_secret
from .core.merged_sends import MergedSends
from .core.routing import Router
from .core.scheduler import Scheduler
from .core.settings import ServerSettings
from .core.tasks import Tasks
from .core.transaction import Hook, Transactions
from .core.workers import Workers
from .deals.dealer import Dealer
from .deals.pool import DealPool
from .deals.refill import Refill, refilling
from .deals.waiting import DealLine
from .fairplay import wiring as fairplay
from .fairplay.judge import Judge
from .fairplay.notes import Notes
from .live import deadlines
from .live.hints import Hints
from .live.journal import Journal
from .live.presence import Presence, check_control
from .live.progress import ProgressFeed
from .live.run_controller import RunServices
from .live.run_loader import RunLoader
from .live.spectators import Spectators
from .lobby import handlers as lobby
from .lobby import offers
from .lobby.new_names import show_new_name
from .lobby.shared_view import SharedView
from .moderation import handlers as moderation
from .moderation import jobs as moderation_jobs
from .moderation.holds import hold_late
from .moderation.views import own_moderation
from .modes import watching
from .modes.challenges import handlers as challenges
from .modes.dailies import handlers as dailies
from .modes.dailies.opening import open_each_day
from .modes.house_bots import handlers as house_bots
from .modes.house_bots.accounts import Lender
from .modes.house_bots.process import BotProcess
from .modes.matchmaking import handlers as matchmaking
from .modes.matchmaking.matchmaker import Matchmaker
from .modes.practice import handlers as practice
from .modes.rooms import handlers as rooms
from .modes.rooms import jobs as room_jobs
from .modes.rooms.seating import Rooms
from .net.access import Access
from .net.calls import Calls
from .net.dispatch import Dispatcher
from .net.greeting import Greeter
from .net.http_app import HttpApp
from .net.http_server import HttpServer
from .net.limits.addresses import AddressLimits
from .net.origins import Origins
from .net.passive_sessions import PassiveSessions
from .net.reconciliation import reconcile
from .net.session import Session, SessionServices
from .net.sessions import Sessions
from .net.site import Site
from .net.websocket import Services
from .ops import handlers as ops
from .ops.metrics import Metrics
from .profiles import handlers as profiles
from .rankings import handlers as rankings
from .review import handlers as review
from .store.opening import open_store
from .store.sqlite_file import claim_folder
from .tournaments import wiring as tournaments
from .tournaments.audience import Audience
from .tournaments.stock import deals_wanted


class Node:
    """One server process's parts. Nothing is handed the node: each part gets the others that it needs."""

    def __init__(self, settings: ServerSettings, clock: Clock, store: Store, signer: Signer, dealer: Dealer) -> None:
        self.id = new_id(clock.wall_ms())
        self.settings, self.clock, self.signer = settings, clock, signer
        self.play_clock, self.tasks = PlayClock(clock), Tasks(clock)
        self.metrics, self.router = Metrics(clock), Router()
        self.scheduler = Scheduler(self.tasks, clock, self.play_clock, store)
        self.store = store = self.scheduler.store
        self.hub = _hub(settings, signer.key[:12], self.id, self.tasks)
        self.limits = AddressLimits(settings, self.hub, self.play_clock.now, self.metrics.served)
        self.sends = MergedSends(clock)
        self.sessions = Sessions(self.hub, self.sends)
        self.health = Health(self.play_clock, self._tell_everyone)
        self.transactions = Transactions(store, clock, self.play_clock, self.hub.publish, self.health.failed)
        self.journal = Journal(store, self.tasks, self.health, self.metrics)
        self.dealer = DealLine(dealer, self.scheduler, self.play_clock, self.hub.publish, self.sessions.address_of)
        self.kinds = Kinds(RACE)
        self.notes = Notes(self.transactions)
        self.judge = Judge(self.transactions, self.notes, clock, settings.hold_ms_per_decision)
        self.contests = Contests(self.kinds, self.judge, settings.countdown)
        self.presence = Presence(self.id, self.contests, settings)
        self.passive_sessions = PassiveSessions(self.hub, self.transactions, self.kinds)
        self.deletion = Deletion()
        self.renamed: Hook[[Player]] = Hook()
        self.rooms = Rooms(self.contests, self.dealer, settings)
        self.matchmaker = Matchmaker(self.hub, self.transactions, self.play_clock, self.rooms, self.kinds, self.dealer)
        self.tournaments = tournaments.Parts(self.contests, self.presence, self.dealer, signer, settings)
        self.audience = Audience(self.sessions, self.transactions, self.tasks, self.sends, settings.away_seconds)
        self.progress = ProgressFeed(clock, self.hub)
        self.spectators = Spectators(
            lambda code: self.transactions.read_now(watching.state_of, self.kinds, code),
            self.progress,
            self.tasks,
            self.sends,
            self.hub,
        )
        self.heartbeat = Heartbeat(
            self.id, self.hub, self.transactions, self.scheduler, self.health, self.presence, self.sessions.cut_off
        )

    async def keep_listening(self) -> None:
        self.hub.keep_listening(
            [*self.sessions, *self.passive_sessions.players, *self.progress.contests, *self.spectators.codes]
        )

    def _tell_everyone(self, message: Message) -> None:
        self.sessions.tell_everyone(message)
        self.passive_sessions.tell_everyone(message)


@dataclass(frozen=True)
class Server:
    node: Node
    services: Services
    url: str


@asynccontextmanager
async def serve(
    settings: ServerSettings, *, clock: Clock | None = None, dealer: Dealer | None = None, bots: str | None = None
) -> AsyncIterator[Server]:
    """A running server. Raises Refusal if it cannot start.

    `bots` names the module that plays the house bots (see modes/house_bots/process.py).
    """
    if bool(settings.database) != bool(settings.redis):
        raise Refusal.of("bad_settings.cluster")
    async with AsyncExitStack() as stack:

        def child(module: str) -> Workers:
            process = Workers(module)
            stack.push_async_callback(process.close)
            return process

        if not settings.database:
            stack.enter_context(claim_folder(settings.data))
        store = await stack.enter_async_context(open_store(settings))
        signer = Signer(await store.write(lambda db: server_secret(db, "replays")))
        node = Node(settings, SteadyClock(clock or SystemClock()), store, signer, dealer or DealPool(settings))
        codec.prepare()
        name_keys("")  # Loads its table of look-alike letters.
        await node.hub.open()
        stack.push_async_callback(node.hub.close)

        http = HttpServer(settings)
        await http.bind()
        stack.callback(http.stop_accepting)
        _add_features(node, BotProcess(child(bots), http.own_url, node.id, node.transactions) if bots else None)
        review.register(node.router, node.kinds, node.tasks, child("kabal_server.review.worker"))
        app, services = _connect_network(node, Hints(child("kabal_server.live.hint_worker")))
        _schedule_jobs(node)
        node.metrics.watch(node.clock, node.tasks, http.count_connections, node.sessions.count_live_runs)
        if dealer is None:
            worker, wanted = child("kabal_server.deals.worker"), partial(node.transactions.read_now, deals_wanted)
            refill = Refill(node.store, worker, settings.pool_size, node.dealer.serve_now, wanted)
            await stack.enter_async_context(refilling(refill, node.scheduler, *tournaments.DEMANDS))
            open_each_day(node.scheduler, node.transactions, node.clock, node.contests, node.dealer)

        await stack.enter_async_context(fairplay.examining(node.judge, node.transactions, node.scheduler))
        await node.heartbeat.join()
        node.scheduler.start()
        stack.push_async_callback(_stop, http, node)
        await http.serve(app, services)
        yield Server(node, services, http.url)


def _add_features(node: Node, bots: BotProcess | None) -> None:
    """One line for each. A feature adds its own requests, kinds of contest and subscriptions."""
    router, scheduler, transactions, settings = node.router, node.scheduler, node.transactions, node.settings
    sign_in_cookie.register(router)
    contest_kinds = partial(node.kinds.names, lambda kind: kind.public)
    accounts.register(router, node.deletion, node.renamed, node.presence.recheck_tokens, contest_kinds)
    contests.register(router, node.contests, transactions, node.signer)
    rankings.register(router, node.contests, node.deletion, settings.max_page)
    profiles.register(router, node.kinds, settings.max_page, memberships_of, own_moderation)
    lender = Lender(node.rooms, node.presence, node.sessions.address_of, settings.max_house_bots)
    practice.register(router, node.contests, node.dealer, scheduler, transactions)
    dailies.register(router, node.contests, node.dealer, settings.max_page)
    challenges.register(router, node.contests, node.presence, node.dealer)
    matchmaking.register(router, node.matchmaker, node.rooms, node.contests, scheduler)
    rooms.register(router, node.rooms, node.contests, node.presence)
    house_bots.register(router, scheduler, bots, lender)
    watching.register(router, node.kinds, settings.max_page)
    tournaments.register(
        node.tournaments, router, scheduler, transactions, node.hub, node.presence, node.audience, settings
    )
    clubs.register(router, node.tournaments, node.deletion, scheduler, transactions, settings)
    lobby.register_view(router, scheduler, SharedView(node.id, transactions, node.kinds, node.clock, node.tasks))
    lobby.register_listing(router, node.contests, node.deletion)
    lobby.register_offers(router, node.rooms, node.contests, node.presence, node.deletion)
    lobby.register_suggested_rivals(router, node.contests, has_bots=bots is not None)
    scheduler.when(1000, partial(transactions.write, offers.expire), *offers.DEADLINES)
    node.renamed.subscribe(show_new_name)
    follow_up = moderation_jobs.schedule(
        scheduler, transactions, node.store, settings, node.renamed, node.tournaments.closures
    )
    moderation.register(router, node.kinds, node.deletion, follow_up, invitation_only=settings.invitation_only)
    node.judge.examiners.found_late.subscribe(hold_late)
    fairplay.register(node.notes, node.deletion, scheduler, transactions)
    ops.register(router, node.health, node.metrics, transactions)
    node.deletion.deleting.subscribe(node.presence.expel)


def _connect_network(node: Node, hints: Hints) -> tuple[HttpApp, Services]:
    transactions, limits, settings = node.transactions, node.limits, node.settings
    calls = Calls(transactions, limits, Access(settings, transactions, node.signer))
    greeter = Greeter(
        node.sessions,
        node.passive_sessions,
        node.presence,
        transactions,
        limits,
        node.tasks,
        node.clock,
        invitation_only=settings.invitation_only,
    )
    dispatcher = Dispatcher(node.router, calls, greeter, node.spectators, hints, limits, node.dealer)
    runs = RunServices(
        journal=node.journal,
        loader=RunLoader(transactions, node.kinds, node.tasks),
        progress=node.progress,
        spectators=node.spectators,
        notes=node.notes,
        clock=node.clock,
        play_clock=node.play_clock,
        health=node.health,
        max_moves=settings.max_moves,
        end_won_run=lambda run_id: transactions.write(node.contests.end_run, run_id, "won"),
        check_control=lambda player_id, epoch: transactions.read(check_control, player_id, epoch),
    )
    shared = SessionServices(dispatcher, runs, limits, node.tasks, node.play_clock, settings.flood_messages)
    origins = Origins(settings.origins, node.clock.monotonic_ms)
    services = Services(partial(Session, shared), origins, limits, node.clock, settings)
    return HttpApp(node.router, calls, Site(), services, node.tasks), services


def _schedule_jobs(node: Node) -> None:
    scheduler, transactions = node.scheduler, node.transactions

    async def get_ready_to_judge() -> None:
        await node.judge.get_ready_for(await node.sessions.judged_runs())

    scheduler.every(1000, node.heartbeat.pulse)
    deadlines.schedule(scheduler, node.id, transactions, node.contests, node.presence, node.journal)
    room_jobs.schedule(scheduler, node.id, node.dealer, transactions, node.rooms, node.settings)
    scheduler.every(1000, lambda: node.sessions.ping_quiet_players(node.play_clock.now()), lambda: node.sessions)
    scheduler.every(1000, get_ready_to_judge, lambda: node.sessions)
    scheduler.every(2000, node.passive_sessions.refresh_all, lambda: node.passive_sessions.players)
    old_answers = Due("answers.created_at", after_ms=ANSWERS_KEPT_SECONDS * 1000)
    scheduler.when(10_000, partial(transactions.write, forget_old_answers), old_answers)
    if node.hub.shared:
        scheduler.every(10_000, node.keep_listening)
        scheduler.every(WATCH_MS, node.heartbeat.watch)
        scheduler.every(2000, partial(reconcile, node.sessions, node.spectators, transactions), lambda: node.sessions)


def _hub(settings: ServerSettings, cluster: str, node_id: str, tasks: Tasks) -> Hub:
    if settings.redis is None:
        return LocalHub()
    from .cluster.redis_hub import RedisHub

    return RedisHub(settings.redis.get_secret_value(), cluster, node_id, tasks)


async def _stop(http: HttpServer, node: Node) -> None:
    """Answer what has been taken, stop the clocks, and then tell everyone: all within five seconds."""
    http.stop_accepting()
    await node.tasks.stop(seconds=1.5)
    with suppress(StoreUnavailable, TimeoutError):
        await asyncio.wait_for(node.heartbeat.leave(), 1)
    await http.close_all(seconds=0.5)
    await asyncio.sleep(0)
    await node.tasks.stop(seconds=0.2)
