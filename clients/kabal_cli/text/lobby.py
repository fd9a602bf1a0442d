"""Wording for finding a game: who is there, challenges by name, a rival, and whom to race instead of waiting."""

from kabal_protocol.listings import PublicRace
from kabal_protocol.lobby.messages import Lobby, StandIns
from kabal_protocol.lobby.parts import DuelOffer, ListedChallenge, ListedRoom
from kabal_protocol.messages import Profile, Versus
from kabal_protocol.tournaments.parts import TournamentBrief

from .contests import describe_progress, labelled, rating, title
from .formatting import clock, listed
from .language import t, tn
from .tournament_rows import brief_stage
from .words import in_words


def describe_counts(lobby: Lobby) -> str:
    online, playing, waiting = lobby.online, lobby.playing, sum(lobby.waiting.values())
    return t("{online} online, {playing} playing, {waiting} waiting", online=online, playing=playing, waiting=waiting)


def describe_open_games(lobby: Lobby) -> str:
    """Empty if there are none."""
    rooms, challenges = len(lobby.rooms), len(lobby.challenges)
    counts = [tn("{count} open room", "{count} open rooms", rooms)] * bool(rooms) + [
        tn("{count} open challenge", "{count} open challenges", challenges)
    ] * bool(challenges)
    return ", ".join(counts)


def describe_queue(game: str, waiting: int) -> str:
    return tn(
        "{count} player waiting for a quick match at {game}",
        "{count} players waiting for a quick match at {game}",
        waiting,
        game=title(game),
    )


def describe_listed_room(room: ListedRoom) -> str:
    return t(
        "{name}'s room for {game}, {taken} of {seats} seats",
        name=labelled(room.host),
        game=title(room.game),
        taken=room.taken,
        seats=room.seats,
    )


def describe_listed_challenge(challenge: ListedChallenge) -> str:
    return t(
        "{name}'s challenge at {game}, tried by {players}",
        name=labelled(challenge.maker),
        game=title(challenge.game),
        players=challenge.players,
    )


def describe_next_tournament(tournament: TournamentBrief) -> str:
    return t("Tournament: {name}, {stage}", name=tournament.name, stage=brief_stage(tournament))


def describe_public_race(race: PublicRace) -> str:
    return t("Live at {game}: {players}", game=title(race.game), players=describe_progress(race.players, 2))


def describe_lobby(lobby: Lobby) -> str:
    """Each thing that can be joined is followed by the command that does so."""
    ways = [(describe_queue(game, waiting), f"kabal race {game}") for game, waiting in lobby.waiting.items()]
    if lobby.players:
        names = listed([labelled(it) for it in lobby.players])
        ways.append((t("Free to be challenged: {names}", names=names), t("kabal challenge --player NAME")))
    ways += [(describe_listed_room(it), f"kabal race --join {it.code}") for it in lobby.rooms]
    ways += [(describe_listed_challenge(it), f"kabal challenge --join {it.code}") for it in lobby.challenges]
    if tournament := lobby.tournament:
        ways.append((describe_next_tournament(tournament), f"kabal tournament join {tournament.code}"))
    if race := lobby.race:
        ways.append((describe_public_race(race), f"kabal watch {race.code}"))
    return "\n".join([describe_counts(lobby), *(f"{what}\n  {command}" for what, command in ways)])


def describe_challenge_to_us(offer: DuelOffer) -> str:
    return t("{name} challenges you at {game}.", name=labelled(offer.challenger), game=title(offer.game))


def describe_wait_for_answer(offer: DuelOffer) -> str:
    return t(
        "You have challenged {name} at {game}. Waiting for an answer…",
        name=labelled(offer.rival),
        game=title(offer.game),
    )


def describe_rival(profile: Profile, versus: Versus, game: str) -> str:
    """`versus` is from the player's side."""
    name = labelled(profile.player)
    rated = next((rating(it.rating, it.provisional) for it in profile.games if it.game == game), "")
    tally = next((it for it in versus.games if it.game == game and it.wins + it.draws + it.losses), None)
    strength = (
        t("{name} is rated {rated}.", name=name, rated=rated) if rated else t("{name} is not yet rated.", name=name)
    )
    record = (
        t(
            "You have won {wins}, drawn {draws} and lost {losses}.",
            wins=tally.wins,
            draws=tally.draws,
            losses=tally.losses,
        )
        if tally
        else t("You have not met at this game.")
    )
    return record if profile.player.bot and not rated else f"{strength} {record}"


def rival_choices(suggested: StandIns) -> dict[str, str]:
    """By the word that chooses each."""
    choices = {"bot": t("race a bot of your level ({bot})", bot=in_words(suggested.bot))} if suggested.bot else {}
    if ghost := suggested.ghost:
        choices["ghost"] = t(
            "race the ghost of {name}'s win in {time}", name=labelled(ghost.player), time=clock(ghost.ms)
        )
    return choices


def call_to_answer(offer: DuelOffer) -> str:
    return " ".join([describe_challenge_to_us(offer), t("Press ! to answer.")])


def describe_declining(offer: DuelOffer) -> str:
    return t("You have declined {name}'s challenge.", name=labelled(offer.challenger))
