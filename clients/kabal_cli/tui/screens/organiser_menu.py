"""The organiser's menu: it asks whom or what a ruling is about, and why."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final

from kabal_client import Client
from kabal_engine import Refusal
from kabal_protocol.parts import Player
from kabal_protocol.tournaments.messages import Tournament
from kabal_protocol.tournaments.parts import Action, TournamentRun

from ...play.organising import make_ruling
from ...text.contests import describe_finish, labelled, title
from ...text.language import t, tc
from ...text.tournament_rows import round_name
from ...text.words import in_words
from ..dialogs import Dialogs
from .tournament_form import TournamentForm

_LABELS: Final[dict[Action, tuple[str, str]]] = {
    "start_round": ("s", t("Start play")),
    "admit": ("a", t("Admit a player")),
    "notice": ("n", t("Send a notice")),
    "pause": ("p", tc("tournament", "Pause")),
    "resume": ("p", tc("tournament", "Resume")),
    "set": ("c", t("Change the settings or the door")),
    "remove": ("r", t("Remove a player")),
    "abort_round": ("b", t("Stop the races under way")),
    "void_round": ("v", t("Make a round or a duel void")),
    "replay_round": ("y", t("Play a round or a duel again")),
    "strike": ("k", t("Strike a run")),
    "restore": ("t", t("Restore a run")),
    "add_organiser": ("g", t("Add an organiser")),
    "drop_organiser": ("d", t("Drop an organiser")),
    "hand_over": ("h", t("Hand the tournament over")),
    "new_join_code": ("j", t("Change the join code")),
    "finish": ("e", t("End the tournament")),
}
_NO_REASON: Final = tc("reason", "none")
_ABOUT_RUNS: Final = t("Newest first. The tournament's Runs view has the replay of each one.")


class _BackedOutError(Exception):
    """The organiser pressed Escape."""


def open_actions(tournament: Tournament) -> list[Action]:
    """Those that make sense now. The server has the last word."""
    state, arena = tournament.state, tournament.settings.format == "arena"
    between_rounds = state == "running" and not (tournament.racing or tournament.bracket or arena)
    conditions: dict[Action, object] = {
        "start_round": state == "open" or between_rounds,
        "admit": tournament.pending or tournament.removed,
        "pause": state == "running",
        "resume": state == "paused",
        "remove": tournament.entrants or tournament.pending,
        "abort_round": tournament.racing,
        "replay_round": tournament.round and not arena,
        "drop_organiser": len(tournament.organisers) > 1 and not tournament.club,
        **dict.fromkeys(("add_organiser", "hand_over"), not tournament.club),
        **dict.fromkeys(("void_round", "strike", "restore"), tournament.round),
        **dict.fromkeys(("set", "new_join_code", "finish"), state != "finished"),
    }
    return [action for action in _LABELS if conditions.get(action, True)]


class OrganiserMenu:
    def __init__(self, dialogs: Dialogs, client: Client, tournament: Tournament) -> None:
        self._dialogs, self._client, self._code = dialogs, client, tournament.code

    async def open(self) -> None:
        """Raises Refusal."""
        tournament = await self._client.tournaments.get(self._code)
        actions = {_LABELS[action][0]: action for action in open_actions(tournament)}
        choices = {key: _LABELS[action][1] for key, action in actions.items()}
        # With nothing selected, Enter pressed twice starts no round.
        if not (key := await self._dialogs.menu(t("Organise"), choices, preselect=False)):
            return
        action, label = actions[key], choices[key]

        async def agree(cost: str, _: Refusal | None) -> bool:
            return await self._dialogs.confirm(f"{label}?", cost, yes=t("Yes, do it"), no=t("No, leave it"))

        if action == "set":
            await TournamentForm(self._dialogs, self._client).change(tournament)
            return
        with suppress(_BackedOutError):
            await make_ruling(self._client, tournament, action, await self._fields(action, tournament), agree)

    async def _fields(self, action: Action, tournament: Tournament) -> dict[str, Any]:
        heading = _LABELS[action][1]
        match action:
            case "notice":
                return {"text": await self._ask(heading, t("Everyone sees it, and it stays in the log:"))}
            case "add_organiser" | "hand_over":
                return {"player": await self._ask(heading, t("The player's name:"))}
            case "drop_organiser":
                return {"player": await self._pick(heading, _named(tournament.organisers))}
            case "admit":
                removed = {it.id: t("{name} (removed)", name=labelled(it)) for it in tournament.removed or []}
                return {"player": await self._pick(heading, _named(tournament.pending or []) | removed)}
            case "remove":
                entered = {row.player: labelled(row) for row in tournament.standings}
                player = await self._pick(heading, _named(tournament.pending or []) | entered)
                return {"player": player, "reason": await self._optional_reason(heading)}
            case "abort_round":
                return {"reason": await self._optional_reason(heading)}
            case "void_round" | "replay_round":
                return await self._round_or_duel(heading, tournament) | {"reason": await self._optional_reason(heading)}
            case "strike" | "restore":
                runs = [it for it in await self._runs() if (it.status == "ok") == (action == "strike")]
                return {"run": await self._pick_run(heading, runs), "reason": await self._ask(heading, t("Why?"))}
        return {}

    async def _round_or_duel(self, heading: str, tournament: Tournament) -> dict[str, Any]:
        rounds = {
            f"round {it.round}": t(
                "Round {round}, {game} ({status})", round=it.round, game=title(it.game), status=in_words(it.status)
            )
            for it in tournament.rounds
        }
        played = sorted({it.round for it in tournament.bracket if it.round <= tournament.round})
        rounds |= {
            f"round {it}": t("Round {round}, {name}", round=it, name=round_name(tournament, it)) for it in played
        }
        choice = await self._pick(heading, rounds | ({"duel": t("One duel")} if played else {})) if rounds else "duel"
        if choice != "duel":
            return {"round": int(choice.removeprefix("round "))}
        duels = [it for it in await self._runs() if it.round > tournament.settings.series_rounds]
        run = await self._pick_run(heading, duels)
        return {"run": run, "round": next(it.round for it in duels if it.run == run)}

    async def _runs(self) -> list[TournamentRun]:
        return [it for it in (await self._client.api.tournament_runs(self._code)).runs if it.counts]

    async def _pick_run(self, heading: str, runs: list[TournamentRun]) -> str:
        return await self._pick(
            heading,
            {it.run: t("Round {round}", round=it.round) + f": {describe_finish(it).removesuffix('.')}" for it in runs},
            _ABOUT_RUNS,
        )

    async def _pick(self, heading: str, choices: dict[str, str], body: str = "") -> str:
        if not choices:
            await self._dialogs.info(heading, t("There is none to choose."))
            raise _BackedOutError
        return _given(await self._dialogs.menu(heading, choices, body))

    async def _ask(self, heading: str, question: str, value: str = "") -> str:
        return _given(await self._dialogs.question(heading, question, value))

    async def _optional_reason(self, heading: str) -> str | None:
        reason = await self._ask(heading, t("A reason, for the public log:"), _NO_REASON)
        return None if reason == _NO_REASON else reason


def _named(players: Iterable[Player]) -> dict[str, str]:
    return {it.id: labelled(it) for it in players}


def _given(answer: str | None) -> str:
    if answer is None:
        raise _BackedOutError
    return answer
