"""Gives every bot each deal in turn, and prints what came of it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from hashlib import sha256

from kabal_engine import Deal, Refusal

from ...text.contests import title
from ...text.formatting import short_number
from ...text.language import t, tn
from ...text.output import emit, say
from ...text.progress_bar import progress_bar
from ...text.words import in_words
from .bot_process import BotProcess, Crashed
from .entrants import Entrant
from .referee import Played, Terms, play_deal
from .report import Tally, summary_fields, summary_text


def secret_deals(seed: int, count: int) -> Iterator[Deal]:
    """Unlike numbered deals, these cannot be worked out from the cards that lie face up."""
    return (sha256(f"kabal/1/compare/{seed}/{index}".encode()).hexdigest() for index in range(count))


def compare_bots(
    entrants: list[Entrant], terms: Terms, deals: Iterable[Deal], total: int, seed: int | None, *, as_json: bool
) -> None:
    """After Ctrl-C, it reports on the deals that every bot has played."""
    tallies = [Tally(entrant) for entrant in entrants]
    try:
        with ExitStack() as stack:
            bots = [_started(entrant, stack) for entrant in entrants]
            report = stack.enter_context(progress_bar(t("Playing"), shown=not as_json))
            for done, deal in enumerate(deals):
                report(done, total)
                for tally, played in zip(tallies, [play_deal(bot, terms, deal) for bot in bots], strict=True):
                    tally.add(played)
                    if as_json:
                        emit(_game_fields(tally.entrant, played))
    except KeyboardInterrupt:
        if len({len(tally.wins) for tally in tallies}) == 1 and tallies[0].wins:
            _summarise(tallies, terms, seed, as_json=as_json)
        raise
    _summarise(tallies, terms, seed, as_json=as_json)


def _started(entrant: Entrant, stack: ExitStack) -> BotProcess:
    bot = BotProcess(entrant)
    stack.callback(bot.stop)
    try:
        bot.start()
    except Crashed as crash:
        raise Refusal.of("bad_bot.cannot_load", name=entrant.name, fault=str(crash)) from None
    return bot


def _game_fields(entrant: Entrant, played: Played) -> dict[str, object]:
    return {"type": "game", "bot": entrant.name, **played._asdict(), "moves": list(map(str, played.moves))}


def _summarise(tallies: list[Tally], terms: Terms, seed: int | None, *, as_json: bool) -> None:
    count = len(tallies[0].wins)
    if as_json:
        emit({"type": "summary", "game": terms.game.id, "deals": count, "seed": seed, **summary_fields(tallies)})
        return
    deals = (
        tn("{count} numbered deal", "{count} numbered deals", count)
        if seed is None
        else tn("{count} deal from --seed {seed}", "{count} deals from --seed {seed}", count, seed=seed)
    )
    say(
        t(
            "{game}: {deals}, with undo {undo} and {seconds} s a deal.",
            game=title(terms.game.id),
            deals=deals,
            undo=in_words(terms.undo),
            seconds=short_number(terms.seconds),
        )
        + "\n"
    )
    say(summary_text(tallies))
