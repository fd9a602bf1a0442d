"""The commands that play on a server."""

from typing import TYPE_CHECKING, Annotated, Final, Literal

import typer

from kabal_engine import Undo
from kabal_engine.grade import Grade

from ..text.language import t
from .caller import Player
from .options import (
    DateOption,
    DealOption,
    GameOption,
    OptionalGame,
    code_option,
    described,
    game_id,
    run_async,
    usage,
)

if TYPE_CHECKING:
    from ..play.intent import Intent

_ONLY_SECRET_DEALS_ARE_GRADED: Final = t("--grade has the server choose the deal, so it does not go with --deal.")


@described(t("Race on one deal: a quick match, a private room, or a bot. Resumes a race under way."))
def race(
    caller: Player,
    game: OptionalGame = None,
    game_option: GameOption = None,
    create: Annotated[bool, typer.Option("--create", help=t("Open a private room, and print its code."))] = False,
    join: Annotated[str | None, code_option(t("Join a private room."))] = None,
    vs_bot: Annotated[
        Literal["easy", "medium", "hard"] | None,
        typer.Option(metavar="[LEVEL]", help=t("Race a bot: easy, medium (the default) or hard.")),
    ] = None,
    seats: Annotated[int | None, typer.Option(min=2, max=64, help=t("With --create. Default: 2."))] = None,
    deal: Annotated[
        str | None, typer.Option(metavar="N|winnable|any", help=t("With --create. Default: winnable, a secret deal."))
    ] = None,
    grade: Annotated[Grade | None, typer.Option(help=t("With --create: how hard the deals are."))] = None,
    undo: Annotated[Undo | None, typer.Option(help=t("With --create. Default: free."))] = None,
    limit: Annotated[
        float | None, typer.Option(min=0.1, max=120, metavar="MINUTES", help=t("With --create. Default: 15."))
    ] = None,
    grace: Annotated[
        float | None,
        typer.Option(
            min=0, max=7200, metavar="SECONDS", help=t("With --create: time after the first win. Default: 60.")
        ),
    ] = None,
    public: Annotated[bool, typer.Option("--public", help=t("With --create: list it for spectators."))] = False,
    sit_out: Annotated[
        bool, typer.Option("--sit-out", help=t("With --create or --join: take a seat, but do not get ready."))
    ] = False,
) -> None:
    from kabal_protocol.parts import Settings

    from ..play.intent import BotRace, JoinRoom, NewRoom, QuickMatch
    from ..text.parsing import read_room_deal

    if sum(map(bool, (create, join, vs_bot))) > 1:
        raise typer.BadParameter(t("Give only one of --create, --join and --vs-bot."))
    if not create and any(option is not None for option in (seats, deal, undo, limit, grace)):
        raise typer.BadParameter(t("--seats, --deal, --undo, --limit and --grace go with --create."))
    if grade and not create:
        raise typer.BadParameter(t("--grade goes with --create."))
    if sit_out and not (create or join):
        raise typer.BadParameter(t("--sit-out goes with --create or --join."))
    if sit_out and seats == 2:
        raise typer.BadParameter(t("With --sit-out, give at least 3 seats: one of them is yours."))
    chosen = game_id(game, game_option)
    intent: Intent = JoinRoom(join, not sit_out) if join else BotRace(chosen, vs_bot) if vs_bot else QuickMatch(chosen)
    if create:
        given = {"undo": undo, "limit_ms": limit and round(limit * 60_000), "grace_ms": grace and round(grace * 1000)}
        settings = Settings.model_validate({key: value for key, value in given.items() if value is not None})
        dealt = usage(read_room_deal)(deal or "winnable")
        if grade and dealt != "winnable":
            raise typer.BadParameter(_ONLY_SECRET_DEALS_ARE_GRADED)
        intent = NewRoom(chosen, seats or 2 + sit_out, dealt, settings, public, not sit_out, grade)
    caller.play(intent, game or game_option)


@described(t("Play alone on a server, unranked."))
def practice(
    caller: Player,
    game: OptionalGame = None,
    game_option: GameOption = None,
    deal: DealOption = None,
    grade: Annotated[Grade | None, typer.Option(help=t("How hard the deal is."))] = None,
) -> None:
    from ..play.intent import Practice

    if grade and deal:
        raise typer.BadParameter(_ONLY_SECRET_DEALS_ARE_GRADED)
    caller.play(Practice(game_id(game, game_option), deal, grade), game or game_option)


@described(t("Play today's daily, or with --date a past one, unranked."))
def daily(
    caller: Player,
    game: OptionalGame = None,
    game_option: GameOption = None,
    date: DateOption = None,
    status: Annotated[bool, typer.Option("--status", help=t("Only show today's dailies and your streaks."))] = False,
) -> None:
    from ..play.intent import Daily
    from ..play.sign_in import known_name
    from ..text.listings import describe_dailies

    if status:
        caller.show(lambda api: api.dailies(known_name(caller.server, caller.name)), describe_dailies, name=caller.name)
    else:
        caller.play(Daily(game_id(game, game_option), date), game or game_option)


@described(
    t(
        "Challenge a player by name, or play a fresh deal and pass on its code: "
        "friends have 48 hours to race your ghost."
    )
)
def challenge(
    caller: Player,
    game: OptionalGame = None,
    game_option: GameOption = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help=t("Challenge this player to a race now."))] = None,
    accept: Annotated[
        str | None, typer.Option(metavar="NAME", help=t("Race the player who has challenged you."))
    ] = None,
    decline: Annotated[str | None, typer.Option(metavar="NAME", help=t("Turn that player's challenge down."))] = None,
    received: Annotated[bool, typer.Option("--received", help=t("Only list who has challenged you."))] = False,
    join: Annotated[str | None, code_option(t("Take on a friend's challenge."))] = None,
    status: Annotated[str | None, code_option(t("Only show a challenge's standings."))] = None,
    list_open: Annotated[
        bool, typer.Option("--list", help=t("Only list your challenges that are still open."))
    ] = False,
    deal: Annotated[
        str | None, typer.Option(metavar="N|winnable|any", help=t("For a new one. Default: winnable, a secret deal."))
    ] = None,
    undo: Annotated[Undo | None, typer.Option(help=t("For a new one. Default: free."))] = None,
    limit: Annotated[
        float | None, typer.Option(min=0.1, max=120, metavar="MINUTES", help=t("For a new one. Default: 15."))
    ] = None,
) -> None:
    from ..line.challenges import decline_offer, list_challenges, list_offers
    from ..play.intent import AcceptChallenge, ChallengePlayer, JoinChallenge, NewChallenge
    from ..text.contests import describe_contest
    from ..text.parsing import read_room_deal

    by_name = sum(it is not None for it in (player, accept, decline)) + received
    if by_name and by_name + any((join, status, list_open, deal, undo, limit)) > 1:
        raise typer.BadParameter(t("Give --player, --accept, --decline or --received by itself."))
    if by_name and not (player or accept or decline or received):
        raise typer.BadParameter(t("Give the player's name."))
    if (join or status) and any(option is not None for option in (deal, undo, limit)):
        raise typer.BadParameter(t("--deal, --undo and --limit are for a new challenge."))
    if player or accept:
        duel = ChallengePlayer(game_id(game, game_option), player) if player else AcceptChallenge(accept or "")
        caller.play(duel, game or game_option)
    elif decline:
        run_async(decline_offer(caller.server, caller.name, decline, as_json=caller.as_json))
    elif received:
        run_async(list_offers(caller.server, caller.name, as_json=caller.as_json))
    elif list_open:
        run_async(list_challenges(caller.server, caller.name, as_json=caller.as_json))
    elif status:
        caller.show(lambda api: api.contest(status), describe_contest)
    else:
        chosen, limit_ms = usage(read_room_deal)(deal) if deal else None, round(limit * 60_000) if limit else None
        intent = JoinChallenge(join) if join else NewChallenge(game_id(game, game_option), chosen, undo, limit_ms)
        caller.play(intent, game or game_option)
