"""A log's entries as people read them."""

from collections.abc import Mapping
from typing import Final

from kabal_engine.wording import SENTENCES, Sentence
from kabal_protocol.parts import Player, stored_reason
from kabal_protocol.tournaments.log import Entry
from kabal_protocol.tournaments.parts import Ruling

NOT_RULINGS: Final = ["created", "rules", "round_started", "seeded", "duel_started", "finished"]


def ruling_of(entry: Entry, players: Mapping[str, Player]) -> Ruling:
    by, player = players.get(entry.by or ""), players.get(entry.player or "")
    for_good = entry.contests or (entry.action == "abort_round" and not entry.by)
    variant = "no_effect" if entry.no_effect else "duels" if for_good else "whole" if entry.round is None else ""
    action = f"{entry.action}_{variant}" if f"ruling.{entry.action}_{variant}" in SENTENCES else entry.action
    sentence = Sentence.of(
        f"ruling.{action}",
        by=by.name if by else Sentence.of("ruling.the_server"),
        player=player.name if player else "",
        round=entry.round,
        reason=entry.reason or "",
        changed=", ".join(name.removesuffix("_ms").replace("_", " ") for name in entry.changed),
    )
    if entry.reason and entry.action != "notice":
        sentence = Sentence.of("ruling.with_reason", ruling=sentence, reason=stored_reason(entry.reason))
    shared = entry.model_dump(include={"number", "time", "action", "round", "run", "reason", "changed"})
    return Ruling(**shared, by=by, player=player, text=sentence, key=sentence.key, params=dict(sentence.params))
