"""Where a player stands: the one account of it that every screen draws. No I/O here.

Requests (`ask`) and notices (`hear`) go in. Out come the `phase`, the `actions` open in it, and, through `send`,
the requests that put things right after a reconnection. The browser's `state/player-state.js` is the same machine,
and `tests/transcripts` holds both to the same conversations.

    idle ─┬─ queued ─────────┬─ countdown ─ playing ─ finished ─ result ─ rematch_offered ─ countdown …
          ├─ room ───────────┤
          ├─ awaiting_rival ─┤
          ├─ awaiting_round ─┘
          ├─ awaiting_deal ─ practising or playing
          └─ watching

A player can be in several of these at once, such as practising while queued. The phase is then the one that comes
first in `phase`, and the fields tell the rest.

Only one connection has control of a player. Any other is `looking`: it can watch, and `whereabouts` tells it what the
player has under way.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import Final, Literal, TypeAlias

from kabal_engine import Refusal
from kabal_protocol import messages, requests
from kabal_protocol.lobby.parts import DuelOffer
from kabal_protocol.parts import OpenChallenge, Seat, is_practice
from kabal_protocol.requests import Request

from .lobby_state import LobbyState
from .memory import Memory, UnansweredMoves
from .notices import Disconnected, Notice
from .run import Run, advance
from .tournament_state import TournamentState

Phase: TypeAlias = Literal[
    "countdown",  # A race is about to start.
    "playing",  # A race, a daily or a challenge is under way.
    "room",  # In a private room, before its next race.
    "queued",  # Waiting for a quick match.
    "awaiting_rival",  # In a room that the server opened, before its race.
    "rematch_offered",  # We have asked for a rematch, and the others have yet to agree.
    "awaiting_deal",  # What we asked for needs a winnable deal, and none is ready.
    "watching",
    "looking",  # This connection does not have control of the player.
    "practising",
    "finished",  # Our run has ended, but its contest is still open.
    "result",  # Its contest has closed.
    "awaiting_round",  # A tournament will call us to the table. It can do so from any phase but `playing`.
    "idle",
]
Action: TypeAlias = Literal[
    "begin",  # Start anything new: practice, a quick match, a room, a bot race, a daily or a challenge.
    "take_control",  # Play here, and no longer in any other connection.
    "watch",
    "stop_watching",
    "move",
    "hint",
    "resign",
    "ready",
    "unready",
    "start",  # As host, start with those who are ready.
    "rematch",
    "leave",  # Give up the seat, the place in the queue or the wait for a deal. In a room's race, this resigns.
    "dismiss",  # Put away an ended run.
]
ConnectionState: TypeAlias = Literal["connecting", "connected", "paused", "reconnecting", "ended"]

_LEAVES_THE_QUEUE: Final = frozenset(
    {"leave", "queue", "race_bot", "create_room", "join_room", "daily", "create_challenge", "join_challenge"}
    | {"accept_duel", "race_ghost"}
)
_CHANGES_OF_MIND: Final = _LEAVES_THE_QUEUE | {"practice"}
"""Once one of these is granted, any earlier one that still waits for a deal is cancelled."""
_FINAL: Final = frozenset({"replaced", "banned", "bad_token"})
_PASSING: Final = frozenset(
    {"unreachable", "unavailable", "internal_error", "rate_limited", "shutting_down", "hello_required"}
)


def ends_connection(code: str, *, welcomed: bool) -> bool:
    """Whether an error means that we must not connect again."""
    return code in _FINAL if welcomed else code not in _PASSING


class PlayerState:
    def __init__(self, send: Callable[[Request], None], on_play: Callable[[], None] = lambda: None) -> None:
        self.connection: ConnectionState = "connecting"
        self.failure: Refusal | None = None
        """Why the connection has ended."""
        self.player_id = ""
        self.in_control = False
        self.whereabouts: messages.Whereabouts | None = None
        """What the player has under way, while we only look."""
        self.challenges: list[OpenChallenge] = []
        """Ours that friends can still take on, newest first."""
        self.queued: str | None = None
        """The game for which we await a quick match."""
        self.room: messages.Room | None = None
        self.removed_from: str | None = None
        """The code of the room whose host has removed us, until we ask for something else."""
        self.countdown: messages.Countdown | None = None
        self.run: Run | None = None
        """The latest run, live or not."""
        self.open_runs: dict[str, Run] = {}
        """Our runs whose results are still to come, by contest."""
        self.watched: messages.ContestState | None = None
        self.tournaments = TournamentState(send)
        self.lobby = LobbyState(send)
        self.waiting_message = ""
        """The server's sentence while we wait for a deal, whether in a queue, in a room or by ourselves."""
        self.pause_message = ""
        """The server's sentence while it is paused."""
        self.promised_run: str | None = None
        """The live run that `welcome` named, until the server shows it."""
        self.promised_room: str | None = None
        self._dismissed: str | None = None
        self._last_run: str | None = None
        self._recalled: UnansweredMoves | None = None
        self._lost_queue_place = False
        self._unanswered: dict[object, Request] = {}
        self._impatient: set[object] = set()
        """The ids of those that must not be carried out after a drop."""
        self._send, self._on_play = send, on_play

    # What the screens draw.

    @property
    def phase(self) -> Phase:
        room, ended = self.room, self.ended_run
        # A match gives its players their room back as it ends.
        just_raced = bool(room and ended and (ended.contest == room.contest or ended.tournament))
        conditions: dict[Phase, object] = {
            "countdown": self.countdown,
            "playing": self.contest_run,
            "room": room and room.kind == "private" and not just_raced,
            "queued": self.queued,
            "awaiting_rival": room and room.kind != "private" and not room.contest,
            "rematch_offered": self.ready,
            "awaiting_deal": self.waiting_message,
            "watching": self.watched,
            "looking": self.looking,
            "practising": self.live_run,
            "finished": ended and not ended.result,
            "result": ended,
            "awaiting_round": self.tournaments.awaited,
        }
        return next((phase for phase, holds in conditions.items() if holds), "idle")

    @property
    def actions(self) -> frozenset[Action]:
        """They stay open while we reconnect, so that the screen does not jump."""
        room, free = self.room, self.free
        run = None if self.countdown else self.live_run
        private = free and room and room.kind == "private"
        hosting = private and room and room.host == self.player_id and room.seats > 2 and not room.racing
        conditions: dict[Action, object] = {
            "begin": free and not self.looking,
            "take_control": self.looking,
            "watch": free,
            "stop_watching": self.watched,
            "move": run,
            "hint": run and is_practice(run.kind),
            "resign": run,
            "ready": private and not self.ready,
            "unready": free and self.ready and (private or (room and room.contest)),
            "start": hosting and any(not seat.away for seat in self.ready_rivals),
            "rematch": free and room and room.contest and self.rivals and not self.ready,
            "leave": not self.racing_in and (room or self.queued or self.countdown or self.waiting_message),
            "dismiss": free and self.ended_run,
        }
        return frozenset(action for action, is_open in conditions.items() if is_open and not self.failure)

    @property
    def looking(self) -> bool:
        return bool(self.player_id) and not self.in_control

    @property
    def busy_elsewhere(self) -> bool:
        """Whether another connection has more than practice under way, so that the player must be asked first."""
        there = self.whereabouts
        return bool(
            there
            and there.connected
            and ((there.playing and not is_practice(there.playing)) or there.room or there.queued)
        )

    @property
    def memory(self) -> Memory:
        """What to give to `recall` after a restart."""
        run, unanswered = self.live_run, self._recalled
        if run and run.pending:
            unanswered = UnansweredMoves(run=run.id, seq=len(run.moves), moves=list(map(str, run.pending)))
        return Memory(unanswered=unanswered, dismissed=self._dismissed)

    @property
    def free(self) -> bool:
        """Whether no contest of ours is under way or about to start."""
        return not (self.countdown or self.contest_run)

    @property
    def live_run(self) -> Run | None:
        return self.run if self.run and not self.run.over else None

    @property
    def contest_run(self) -> Run | None:
        """The live run, if it is more than practice."""
        return run if (run := self.live_run) and not is_practice(run.kind) else None

    @property
    def racing_in(self) -> str | None:
        """The code of the tournament whose race we are in, from its countdown on."""
        return race.tournament if (race := self.countdown or self.live_run) else None

    @property
    def may_offer_match(self) -> bool:
        """Whether our room has one rival, and no match is on offer."""
        two_people = self.room and self.room.kind != "bot" and len(self.rivals) == 1
        return bool(self.free and two_people and not self.tournaments.offer)

    @property
    def offers_to_show(self) -> list[DuelOffer]:
        """The challenges by name that await our answer. None is shown in the middle of a contest."""
        return self.lobby.received if self.free else []

    @property
    def ended_run(self) -> Run | None:
        """The latest run, from its end until it is dismissed."""
        return self.run if self.run and self.run.over and self.run.id != self._dismissed else None

    @property
    def ready(self) -> bool:
        """Whether we are ready for our room's next race."""
        return any(seat.ready for seat in self._seats if seat.id == self.player_id)

    @property
    def rivals(self) -> list[Seat]:
        """The others in our room."""
        return [seat for seat in self._seats if seat.id != self.player_id]

    @property
    def ready_rivals(self) -> list[Seat]:
        """After a race, these are the ones who offer a rematch."""
        return [seat for seat in self.rivals if seat.ready]

    @property
    def hosting(self) -> bool:
        """Whether we run a private room: we may remove players, lock it, hand it over and change its settings."""
        return bool(self.room and self.room.kind == "private" and self.room.host == self.player_id)

    @property
    def may_sit_out(self) -> bool:
        """Whether we can start a race between the others."""
        return "start" in self.actions and sum(not seat.away for seat in self.ready_rivals) >= 2

    @property
    def deserted(self) -> bool:
        """Whether there is nobody left to wait for: no queue, and no room that a rival could race us in."""
        return not (self.queued or self.countdown or self.rivals or (self.room and self.room.kind == "private"))

    @property
    def caught_up(self) -> bool:
        """Whether the server has shown us all that it was keeping for us."""
        if self.looking:
            return self.whereabouts is not None
        return bool(self.player_id and not self.promised_room and (self.countdown or not self.promised_run))

    @property
    def _seats(self) -> list[Seat]:
        return self.room.players if self.room else []

    # What the player does.

    def ask(self, request: Request, *, patient: bool = True) -> None:
        """Send a request that has an `id`, and again after each reconnection until it is answered or withdrawn.

        Unless it is `patient`, it is sent again only to learn whether it was done.
        """
        self._unanswered[request.id] = request
        if not patient:
            self._impatient.add(request.id)
        if request.type in _CHANGES_OF_MIND:
            self.removed_from = None
        if isinstance(request, requests.Watch):
            self.watched = None
        self._send(request)

    def withdraw(self, request: Request) -> None:
        self._unanswered.pop(request.id, None)
        self._impatient.discard(request.id)

    def awaits(self, request_id: object) -> bool:
        """Whether a request may yet be answered."""
        return request_id in self._unanswered

    def dismiss(self) -> None:
        if run := self.ended_run:
            self._dismissed = run.id

    def recall(self, memory: Memory) -> None:
        """Just before the `welcome` that gives us control."""
        self._recalled, self._dismissed = memory.unanswered, memory.dismissed or self._dismissed

    def reopen_last_run(self) -> None:
        """Just after that `welcome`: fetch a run that has ended, unless the player has put it away."""
        if self._last_run and self._last_run != self._dismissed and not (self.run or self.promised_run):
            self.promised_run = self._last_run
            self._send(requests.Sync(run=self._last_run))

    # What the server and the connection do.

    def open_run_in(self, notice: Notice) -> Run | None:
        """Our run in the contest that a notice is about, until its result."""
        return self.open_runs.get(getattr(notice, "contest", None) or "")

    def hear(self, notice: Notice) -> None:
        asked = self._take_answered(notice)
        run = self.open_run_in(notice)
        self.tournaments.hear(notice, asked)
        self.lobby.hear(notice, asked)
        match notice:
            case messages.Moved() if self.run and self.run.id == notice.run:
                self.run.on_moved(notice)
            case messages.Error() if self.run and self.run.id == notice.run:
                self.run.on_refused(notice)
            case messages.Error() if asked:
                self._on_refused(notice)
            case messages.Welcome():
                self._on_welcome(notice)
            case messages.Whereabouts() if self.looking:
                self.whereabouts = notice
            case Disconnected():
                self._on_disconnected(notice.final)
            case messages.Paused():
                self._on_paused(notice)
            case messages.Waiting():
                self.waiting_message = notice.sentence
            case messages.Queued():
                self.queued, self.room, self._lost_queue_place = notice.game, None, False
            case messages.Room():
                self._on_room(notice, asked)
            case messages.Ok() if isinstance(asked, requests.Leave):
                self.room = self.queued = None
                self.countdown = self.countdown if self.racing_in else None
                self.waiting_message = ""
            case messages.Countdown():
                self.countdown, self.waiting_message = notice, ""
                if notice.tournament:
                    self.room = self.queued = None
                self._clear_used_readiness()
            case messages.RunState():
                self._on_run(notice, run, asked)
            case messages.Progress():
                advance(run.players.values() if run else [], notice)
                advance(self.watched.players if self.watched and self.watched.contest == notice.contest else [], notice)
            case messages.Limit() if run:
                run.limit_ms = notice.limit_ms
            case messages.Finished() if run:
                run.on_finished(notice)
                if notice.run == self.promised_run:
                    self.run, self.countdown, self.promised_run = run, None, None
            case messages.Finished() if self.countdown and self.countdown.contest == notice.contest:
                if notice.player == self.player_id:
                    self.countdown = self.promised_run = None
            case messages.Result() if run:
                self._on_result(notice, run)
            case messages.ContestState() if notice.id is None:
                self.watched = notice
            case messages.ContestState() if isinstance(asked, requests.Watch):
                self.watched = self.watched or notice  # Later news can overtake the answer.
            case messages.Ok() if isinstance(asked, requests.Watch):
                self.watched = None

    def _take_answered(self, notice: Notice) -> Request | None:
        if not (asked := self._unanswered.get(getattr(notice, "id", None))):
            return None
        if asked.type in _CHANGES_OF_MIND and not isinstance(notice, messages.Error):
            for earlier in list(takewhile(lambda it: it is not asked, self._unanswered.values())):
                if earlier.type in _CHANGES_OF_MIND:
                    self.withdraw(earlier)
                    self.waiting_message = ""
        return self._unanswered.pop(asked.id)

    def _on_room(self, room: messages.Room, asked: Request | None) -> None:
        if isinstance(asked, requests.CreateRoom | requests.JoinRoom) and self.run and self.run.tournament:
            self.dismiss()
        was_ready = self.ready
        self.room = room if any(seat.id == self.player_id for seat in room.players) else None
        self.removed_from = room.code if any(it.id == self.player_id for it in room.removed) else None
        self.queued = self.promised_room = None
        if was_ready and not self.ready:
            self.waiting_message = ""
        self._clear_used_readiness()

    def _clear_used_readiness(self) -> None:
        """The room that comes with a countdown may show its players as they were just before it."""
        if self.countdown and self.room and self.room.contest == self.countdown.contest:
            racers = {player.id for player in self.countdown.players}
            for seat in self.room.players:
                seat.ready = seat.ready and seat.id not in racers

    def _on_welcome(self, welcome: messages.Welcome) -> None:
        self.connection, self.failure, self.pause_message = "connected", None, ""
        reopening = self.promised_run is not None and self.promised_run == self._last_run
        self.player_id, self.promised_run, self.promised_room = welcome.player.id, welcome.run, welcome.room
        self.in_control, self.challenges, self._last_run = welcome.control, welcome.challenges, welcome.last_run
        self.removed_from = welcome.removed_from or self.removed_from
        if welcome.control:
            self.whereabouts = None
        else:
            self.run, self.queued, self.open_runs = None, None, {}
        if self._recalled and self._recalled.run != welcome.run:
            self._recalled = None
        if reopening:
            self.reopen_last_run()
        if not welcome.run:
            self.countdown = None
        if not welcome.room:
            self.room, self.waiting_message = None, ""
        # The server lets nobody watch in the middle of a contest of their own.
        practice = self.run.id if self.run and is_practice(self.run.kind) else None
        if self.watched and welcome.run in (None, practice):
            self._send(requests.Watch(code=self.watched.code))
        for request in self._unanswered.values():
            self._send(request)
        for run in self.open_runs.values():
            if run.id != self.promised_run and (run.kind == "race" or not run.over or run.pending):
                self._send(requests.Sync(run=run.id))
        self._lost_queue_place = not welcome.room
        self._rejoin_queue()

    def _rejoin_queue(self) -> None:
        """A drop leaves the queue. We rejoin, unless we have asked for something else and may yet be given it."""
        moving_on = any(request.type in _LEAVES_THE_QUEUE for request in self._unanswered.values())
        if self.queued and self._lost_queue_place and not moving_on:
            self._lost_queue_place = False
            self._send(requests.Queue(game=self.queued))

    def _on_refused(self, error: messages.Error) -> None:
        if error.code in ("cancelled", "not_done"):
            self.waiting_message = ""
        self._rejoin_queue()

    def _on_disconnected(self, failure: Refusal | None) -> None:
        self.failure, self.pause_message = failure, ""
        self.connection = "ended" if failure else "reconnecting" if self.player_id else "connecting"
        if failure:
            self._unanswered.clear()
        for request_id in self._impatient & self._unanswered.keys():
            self._unanswered[request_id] = self._unanswered[request_id].model_copy(update={"withdrawn": True})
        if self.run:
            self.run.suspend()

    def _on_paused(self, notice: messages.Paused) -> None:
        self.connection, self.pause_message = ("paused", notice.sentence) if notice.paused else ("connected", "")
        if run := self.live_run:
            run.on_paused(notice.paused)

    def _on_run(self, state: messages.RunState, run: Run | None, asked: Request | None) -> None:
        if run:
            run.restate(state)
        else:
            run = self.open_runs[state.contest] = Run(state, self._send, self._on_play)
        if self._recalled and self._recalled.run == state.run:
            kept, self._recalled = self._recalled, None
            if state.outcome is None:
                run.resume(kept)
        # An ended run that nobody asked for answers a `sync`. It must not displace a later one, nor pass for live.
        if state.outcome is None or state.id is not None:
            self.run, self.countdown, self.promised_run, self.waiting_message = run, None, None, ""
        if state.outcome is None and (not is_practice(state.kind) or (asked and asked.type in _CHANGES_OF_MIND)):
            self.watched = None
        if state.outcome is None and state.code and all(it.code != state.code for it in self.challenges):
            self.challenges.insert(0, OpenChallenge(code=state.code, game=state.game))
        takes_seat = state.kind in ("daily", "challenge") or state.tournament or (asked and asked.type == "race_ghost")
        if state.outcome is None and takes_seat:
            self.room = self.queued = None

    def _on_result(self, result: messages.Result, run: Run) -> None:
        if run.pending:
            # The answers to our last moves went astray. `sync` brings them, and then this result again.
            run.resync()
            return
        for standing in result.standings:
            run.on_finished(messages.Finished(**dict(standing)))
        run.result = result
        self.challenges = [it for it in self.challenges if it.code != run.code]
        del self.open_runs[result.contest]
