"""`kabal demo --tournament`: a small cup between bots on a throwaway server, and its audit."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import asdict
from typing import Final

from kabal_client import Notice, connect
from kabal_client.bot import SKILLS, play_tournament
from kabal_client.tournament_audit import audit_tournament
from kabal_protocol.parts import Level
from kabal_protocol.tournaments.messages import Tournament, TournamentLive

from ..host.server import throwaway_server
from ..text.language import t
from ..text.output import emit, report, say
from ..text.tournament_rows import describe_live
from ..text.tournaments import describe_tournament_audit
from .tournament_news import TournamentNews

BOTS: Final[dict[str, tuple[Level, float]]] = {
    "Hearts": ("medium", 0.05),
    "Spades": ("medium", 0.055),
    t("Clubs"): ("easy", 0.06),
    "Diamonds": ("easy", 0.065),
}
"""Each with its seconds for a decision, so that a race is close and is over in a few seconds."""
TERMS: Final = {"rounds": 2, "qualifiers": 4, "break_ms": 500, "limit_ms": 10_000, "grace_ms": 2000}


async def run_demo_cup(game: str, *, as_json: bool) -> bool:
    """Returns whether its table passes the audit."""
    news = TournamentNews()

    def tell(notice: Notice) -> None:
        if as_json and isinstance(notice, Tournament | TournamentLive):
            emit(notice)
        elif isinstance(notice, Tournament) and (lines := news.of(notice)):
            say("\n".join(lines))
        elif isinstance(notice, TournamentLive) and any(it.foundation for race in notice.races for it in race.players):
            say(describe_live(notice))

    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(throwaway_server(countdown=1, pool_size=4, pool_reserve=1))
        organiser = await stack.enter_async_context(connect(server.url, name="Demo"))
        cup = await organiser.tournaments.create("The demo cup", game, "cup", **TERMS)
        bots = {name: await stack.enter_async_context(connect(server.url, name=name, bot=True)) for name in BOTS}
        for bot in bots.values():
            await bot.tournaments.join(cup.join_code or "")
        tell(await organiser.tournaments.follow(cup.code))
        stop_telling = organiser.listen(tell)
        await organiser.tournaments.direct(cup.code, "start_round")
        await asyncio.gather(
            *(
                play_tournament(bots[name], cup.code, level, speed=SKILLS[level].think_seconds / pause)
                for name, (level, pause) in BOTS.items()
            )
        )
        await organiser.until(lambda: (it := organiser.state.tournaments.get(cup.code)) and it.state == "finished")
        stop_telling()
        audit = await audit_tournament(organiser.api, cup.code)
    fields = {"type": "audit", "agrees": not audit.faults, **asdict(audit)}
    report(fields, f"\n{describe_tournament_audit(audit)}", as_json=as_json)
    return not audit.faults
