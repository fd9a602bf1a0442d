"""Lists of tournaments, the feed of results, and one tournament's runs, log and live races."""

from typing import Final

from kabal_protocol.parts import Standing
from kabal_protocol.tournaments import messages, requests
from kabal_protocol.tournaments.formats.table import in_order
from kabal_protocol.tournaments.log import PRIVATE_REASON, Entry
from kabal_protocol.tournaments.parts import FeedItem, LiveRace, TournamentBrief, TournamentRun
from kabal_protocol.tournaments.scoresheet import Scoresheet
from kabal_server.accounts.players import find_player
from kabal_server.contests.repo import contest_by_id, entrants_of, start_of
from kabal_server.contests.visibility_repo import clubs_of
from kabal_server.core.database import Db, each_made
from kabal_server.core.transaction import Snapshot

from . import bracket_repo, listings_repo, log_repo, races_repo, repo
from .listings_repo import Part
from .ruling_text import NOT_RULINGS, ruling_of
from .tournament import Tournament

MOST_RUNS: Final = 2000
MOST_LIVE_RACES: Final = 8
MOST_LIVE_PLAYERS: Final = 16
MOST_WINNERS: Final = 5


async def tournaments_for(
    at: Snapshot, request: requests.GetTournaments, limit: int, reader: str
) -> messages.Tournaments:
    db, before = at.db, request.after or "~"
    if request.player:
        player = await find_player(db, request.player)
        parts = await listings_repo.tournaments_of_player(db, player.id, before, limit + 1, reader)
    elif request.club:
        parts = await listings_repo.tournaments_of_club(db, request.club, before, limit + 1)
    elif request.finished:
        parts = await listings_repo.listed_results(db, before, limit + 1)
    else:
        parts = await listings_repo.listed_tournaments(db, at.wall, limit + 1, request.after)
    listed = await briefs_of(db, parts[:limit], reader, request.club)
    return messages.Tournaments(
        tournaments=listed, after=parts[limit - 1].tournament.id if len(parts) > limit else None
    )


async def feed(db: Db, request: requests.GetResults, limit: int, reader: str) -> messages.Results:
    page = await listings_repo.feed_after(db, request.after, request.club, limit, reader)
    briefs = await briefs_of(db, [Part(it) for _, it in page], reader, request.club)
    items = [FeedItem(**dict(brief), number=number) for brief, (number, _) in zip(briefs, page, strict=True)]
    return messages.Results(results=items, after=items[-1].number if items else request.after)


async def runs_of(db: Db, tournament: Tournament, request: requests.GetTournamentRuns) -> messages.TournamentRuns:
    code = tournament.code
    page = await races_repo.ended_runs(db, code, request.player, MOST_RUNS + 1, request.round, request.after)
    starts = await log_repo.starts_of(db, {it.contest for it in page})
    # A round that has been played again counts no longer, and only the start of its replay says so.
    sheet = Scoresheet(await log_repo.with_rulings(db, code, starts, log_repo.ROUNDS, runs=(it.run for it in page)))
    current = {(it.round, it.slot): set(it.players) for it in await bracket_repo.bracket_of(db, code)}
    undone = {
        it.contest for it in starts if it.slot is not None and set(it.players) != current.get((it.round or 0, it.slot))
    }
    counted, rounds = set(sheet.contests) - undone, {it.contest: it.round or 0 for it in starts}

    def listed(run: Standing) -> TournamentRun:
        ruling = sheet.struck.get(run.run)
        run.status = "ok" if ruling is None else "held" if ruling.action == "hold" else "struck"
        run.reason = ruling.reason if ruling else None
        closed = run.contest not in tournament.progress.live
        return TournamentRun(**dict(run), round=rounds[run.contest], counts=run.contest in counted, closed=closed)

    runs = await each_made(listed, page[:MOST_RUNS])
    return messages.TournamentRuns(code=code, runs=runs, after=runs[-1].run if page[MOST_RUNS:] else None)


async def log_page(db: Db, code: str, after: int, limit: int) -> messages.TournamentLog:
    entries = await log_repo.signed_entries(db, code, after, limit)
    rulings = [Entry.model_validate(it) for it in entries if it["action"] not in NOT_RULINGS]
    named = await repo.members_among(db, code, {it for entry in rulings for it in (entry.by, entry.player) if it})
    players, last = {it: member.player for it, member in named.items()}, after + len(entries)
    return messages.TournamentLog(
        code=code,
        entries=[{name: value for name, value in it.items() if name != PRIVATE_REASON} for it in entries],
        rulings=[ruling_of(entry, players) for entry in rulings],
        after=last if last < await log_repo.log_length(db, code) else None,
    )


async def live_races(at: Snapshot, tournament: Tournament) -> messages.TournamentLive:
    db, shown = at.db, list(tournament.progress.live)
    if len(shown) > MOST_LIVE_RACES:
        table = in_order(it.totals for it in await repo.members_of(db, tournament.code) if it.in_table)
        playing = await races_repo.live_contests_by_player(db, shown)
        by_place = dict.fromkeys(playing[line.player] for _, line in table if line.player in playing)
        shown = list(by_place)[:MOST_LIVE_RACES]
    races = []
    for contest_id in shown:
        contest, players = await contest_by_id(db, contest_id), await entrants_of(db, contest_id)
        ranks = await races_repo.finishing_order(db, contest_id)
        players.sort(key=lambda it: (-it.foundation, ranks.get(it.id, len(ranks)), it.moves))
        races.append(
            LiveRace(
                contest=contest_id,
                round=tournament.progress.live[contest_id],
                game=contest.game,
                elapsed_ms=at.now - await start_of(db, contest_id),
                limit_ms=await races_repo.limit_of(db, contest_id),
                entrants=len(players),
                ended=len(ranks),
                players=players[:MOST_LIVE_PLAYERS],
            )
        )
    return messages.TournamentLive(code=tournament.code, races=races, more=len(tournament.progress.live) - len(races))


async def briefs_of(
    db: Db, parts: list[Part], reader: str = "", given_club: str | None = None
) -> list[TournamentBrief]:
    """A listed tournament must not give its club's code away."""
    if not parts:
        return []
    known_clubs = (await clubs_of(db, reader) if reader else set()) | {given_club}
    entrants = await repo.entrants_by_code(db, codes := [it.tournament.code for it in parts])
    winners = await listings_repo.winners_of(db, codes, MOST_WINNERS)
    return [
        TournamentBrief(
            code=it.code,
            name=it.name,
            format=it.settings.format,
            games=it.settings.games,
            state=it.state,
            entrants=entrants[it.code],
            starts=it.settings.starts,
            finished=it.finished_wall,
            club=it.club if it.club in known_clubs else None,
            winners=winners[it.code][0] if it.code in winners else [],
            more_winners=winners[it.code][1] if it.code in winners else 0,
            rank=rank,
            organiser=organiser,
        )
        for it, rank, organiser in parts
    ]
