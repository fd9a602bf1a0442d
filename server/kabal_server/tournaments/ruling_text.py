"""A log's entries as people read them."""

from collections.abc import Mapping
from typing import Final

from kabal_engine.english import english
from kabal_protocol.parts import Player
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import Ruling

NOT_RULINGS: Final = ["created", "rules", "round_started", "seeded", "duel_started", "finished"]
_SENTENCES: Final = {
    "start_round": "{by} started round {round}.",
    "start_round.whole": "{by} started the play.",
    "pause": "{by} paused the tournament.",
    "resume": "{by} resumed the tournament.",
    "finish": "{by} ended the tournament.",
    "set": "{by} changed these settings: {changed}.",
    "notice": "{by} says: {reason}",
    "admit": "{by} admitted {player}.",
    "remove": "{by} removed {player}.",
    "abort_round": "{by} stopped round {round}, which is to be played again.",
    "abort_round.duels": "{by} stopped play under way in round {round}. It scores nothing.",
    "void_round": "{by} made round {round} void.",
    "void_round.duels": "{by} made a duel void.",
    "replay_round": "{by} had round {round} played again.",
    "replay_round.duels": "{by} had a duel played again.",
    "strike": "{by} struck a run by {player}.",
    "restore": "{by} restored a run by {player}.",
    "strike.no_effect": "{by} struck a run by {player}. Its race no longer counts, so the table does not change.",
    "restore.no_effect": "{by} restored a run by {player}. Its race no longer counts, so the table does not change.",
    "replay_held": "Nobody has ruled on a held run by {player}, so its duel is played again on a new deal.",
    "forfeit_held": "A third run by {player} in this match was held, and nobody has ruled on it. It scores nothing.",
    "hold": "{by} is holding a win by {player}. It scores nothing unless it is restored.",
    "walkover": "{player} took a match in round {round} by a walkover.",
    "add_organiser": "{by} made {player} an organiser.",
    "drop_organiser": "{by} ended {player}'s role as an organiser.",
    "hand_over": "{by} handed the tournament over to {player}.",
    "new_join_code": "{by} changed the join code.",
}


def ruling_of(entry: Entry, players: Mapping[str, Player]) -> Ruling:
    by, player = players.get(entry.by or ""), players.get(entry.player or "")
    variant = "no_effect" if entry.no_effect else "duels" if entry.contests else "whole" if entry.round is None else ""
    sentence = (_SENTENCES.get(f"{entry.action}.{variant}") or _SENTENCES[entry.action]).format(
        by=by.name if by else "The server",
        player=player.name if player else "",
        round=entry.round,
        reason=entry.reason or "",
        changed=", ".join(name.removesuffix("_ms").replace("_", " ") for name in entry.changed),
    )
    if entry.reason and entry.action != "notice":
        sentence = english("{ruling} Reason: {reason}", ruling=sentence, reason=entry.reason)
    shared = entry.model_dump(include={"number", "time", "action", "round", "run", "reason", "changed"})
    return Ruling(**shared, by=by, player=player, text=sentence)
