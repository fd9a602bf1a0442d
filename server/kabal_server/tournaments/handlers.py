"""The requests about tournaments."""

from kabal_protocol.messages import Message, Ok
from kabal_protocol.tournaments import messages, requests
from kabal_protocol.tournaments.parts import TournamentSettings
from kabal_server.accounts.names import clean_title
from kabal_server.core.routing import Answer, Caller, Follower, Router, Show
from kabal_server.core.transaction import Snapshot, Transaction, Transactions

from . import listings
from .audience import Audience
from .choices import chosen
from .entries import Entries, check_room_for_another, find_code, find_tournament
from .lifecycle import Tournaments
from .rulings import Rulings
from .views import TournamentView


def register_commands(
    router: Router, tournaments: Tournaments, entries: Entries, rulings: Rulings, audience: Audience
) -> None:
    """An organiser may direct from a page that only looks, so as not to disturb a game on another device."""

    @router.command(requests.CreateTournament, show=audience.show, needs_control=False, guesses_code=True)
    async def create(tx: Transaction, caller: Caller, request: requests.CreateTournament) -> Answer:
        await check_room_for_another(tx.db, caller.player_id)
        defaults = TournamentSettings(format=request.format, games=[], rounds=len(request.deals or []) or 3)
        name, settings = clean_title(request.name), chosen(defaults, request, tx.wall)
        tournament = await tournaments.create(tx, name, settings, [caller.player_id], deals=request.deals)
        if request.club is not None:
            await tournaments.made_for_club.run(tx, tournament, caller.player_id, request.club)
        return Show(tournament.code)

    @router.command(requests.JoinTournament, show=audience.show, needs_control=False, guesses_code=True)
    async def join(tx: Transaction, caller: Caller, request: requests.JoinTournament) -> Answer:
        return Show(await entries.join(tx, caller.player_id, request.code))

    @router.command(requests.LeaveTournament, show=audience.show, needs_control=False, guesses_code=True)
    async def leave(tx: Transaction, caller: Caller, request: requests.LeaveTournament) -> Answer:
        return Show(await entries.leave(tx, caller.player_id, request.code))

    @router.command(requests.SitOut, show=audience.show, needs_control=False, guesses_code=True)
    async def sit_out(tx: Transaction, caller: Caller, request: requests.SitOut) -> Answer:
        return Show(await entries.sit_out(tx, caller.player_id, request.code, out=request.out))

    @router.command(requests.OfferMatch, show=audience.show)
    async def offer(tx: Transaction, caller: Caller, request: requests.OfferMatch) -> Answer:
        return Show(await entries.offer_match(tx, caller.player_id, request.best_of))

    @router.command(requests.Direct, show=audience.show, needs_control=False, guesses_code=True)
    async def direct(tx: Transaction, caller: Caller, request: requests.Direct) -> Answer:
        return Show(await rulings.direct(tx, caller.player_id, request))


def register_queries(
    router: Router, audience: Audience, transactions: Transactions, max_page: int, away_seconds: float
) -> None:
    @router.subscription(requests.FollowTournament, on_leave=lambda follower: audience.follow(follower, None))
    async def follow(follower: Follower, request: requests.FollowTournament) -> Message:
        code = await transactions.read(find_code, request.code) if request.code is not None else None
        audience.follow(follower, code)
        return await audience.show(code, follower.caller.player_id) if code else Ok()

    @router.query(requests.GetTournament, guesses_code=True)
    async def whole(at: Snapshot, caller: Caller, request: requests.GetTournament) -> messages.Tournament:
        view = await TournamentView.read(at, await find_code(at.db, request.code), away_seconds)
        return view.shown_to(caller.player_id, whole=request.whole)

    @router.query(requests.GetTournaments)
    async def listed(at: Snapshot, caller: Caller, request: requests.GetTournaments) -> messages.Tournaments:
        return await listings.tournaments_for(at, request, min(request.limit, max_page), caller.player_id)

    @router.query(requests.GetTournamentLive, guesses_code=True)
    async def live(at: Snapshot, caller: Caller, request: requests.GetTournamentLive) -> messages.TournamentLive:
        return await listings.live_races(at, await find_tournament(at.db, request.code))

    @router.query(requests.GetTournamentRuns, guesses_code=True)
    async def runs(at: Snapshot, caller: Caller, request: requests.GetTournamentRuns) -> messages.TournamentRuns:
        return await listings.runs_of(at.db, await find_tournament(at.db, request.code), request)

    @router.query(requests.GetTournamentLog, guesses_code=True)
    async def log(at: Snapshot, caller: Caller, request: requests.GetTournamentLog) -> messages.TournamentLog:
        return await listings.log_page(at.db, await find_code(at.db, request.code), request.after, max_page)

    @router.query(requests.GetResults)
    async def results(at: Snapshot, caller: Caller, request: requests.GetResults) -> messages.Results:
        return await listings.feed(at.db, request, max_page, caller.player_id)
