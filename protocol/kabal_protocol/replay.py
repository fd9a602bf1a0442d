"""Signed replays: one run, in a file that anyone can check with no server. `docs/fair-play.md` has the format."""

import json
from typing import Any, Final, Literal

from pydantic import Field, ValidationError

from kabal_engine import (
    BadDeal,
    BadFile,
    Playback,
    Position,
    Record,
    Score,
    commitment,
    find_game,
    parse_move,
    play_back,
)
from kabal_engine.pasted import json_in
from kabal_engine.refusal import quoted

from .codec import describe
from .open_values import Open
from .parts import Kind, Model, Outcome, Player, Settings, Status
from .scoring import free_cards
from .signatures import BadReplay as BadReplay
from .signatures import SigningKey, signed_by

FORMAT: Final = "kabal-replay"
VERSION: Final = 1
_DOMAIN: Final = b"kabal/1/replay/"


class PublicKey(Model):
    algorithm: Open[Literal["ed25519"]] = "ed25519"
    key: str


class Replay(Model):
    run: str
    contest: str
    kind: Open[Kind]
    game: str
    deal: int | None
    seed: str | None
    commitment: str | None
    settings: Settings
    player: Player
    started: int
    outcome: Open[Outcome]
    ms: int
    foundation: int
    foundation_ms: int
    moves: list[tuple[str, int]]
    rules: int = Field(1, exclude_if=lambda rules: rules == 1)
    """The version of the scoring rules under which it was played."""
    status: Open[Status] = Field("ok", exclude_if=lambda status: status == "ok")
    """As it was when the replay was signed. A later ruling can change it."""

    def record(self) -> Record:
        deal = self.deal if self.seed is None else self.seed
        if deal is None or (self.seed is not None and self.deal is not None):
            raise BadDeal.of("bad_deal.replay")
        return Record(find_game(self.game), deal, tuple(parse_move(move) for move, _ in self.moves))

    def played(self) -> Playback:
        record = self.record()
        if self.settings.engine_undo != self.settings.undo:
            # No server stands behind this check, so a guess at the rule could pass moves that it forbids.
            raise BadFile.of("bad_file.unknown_undo", undo=quoted(self.settings.undo))
        return play_back(Position.start(record.game, record.deal, self.settings.engine_undo), record.moves)

    def check(self, playback: Playback) -> Score:
        """Hold what the replay claims against what its moves did, and score it as it ranks. Raises Refusal."""
        if playback.refusal:
            raise playback.refusal
        if self.commitment != (commitment(playback.last.game, self.seed) if self.seed else None):
            raise BadReplay.of("bad_commitment")
        times = [ms for _, ms in self.moves]
        if [0, *times] != sorted([0, *times]) or not 0 <= self.ms <= self.settings.limit_ms:
            raise BadReplay.of("false_result.times")
        homes = (position.table.home for position in playback.positions[1:])
        score = Score.of((ms, home) for ms, home in zip(times, homes, strict=True) if ms <= self.ms)
        claimed = (self.outcome == "won", self.foundation, self.foundation_ms)
        if claimed != (score.won, score.foundation, score.foundation_ms) or (score.won and self.ms != times[-1]):
            raise BadReplay.of("false_result.score")
        return score.beyond(free_cards(playback.positions[0], self.rules))


class Signer(SigningKey):
    def sign(self, replay: Replay) -> str:
        """The text of the file: pure ASCII, so that no editor's idea of an encoding can spoil it."""
        fields = self.signed(_DOMAIN, {"format": FORMAT, "version": VERSION, **replay.model_dump(mode="json")})
        return (
            "{\n" + ",\n".join(f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items()) + "\n}\n"
        )


def read_replay(text: str) -> tuple[Replay, str]:
    """The replay, and the key whose signature it bears. Raises Refusal."""
    try:
        fields = json.loads(json_in(text) or text.lstrip("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except (ValueError, RecursionError) as error:
        raise BadFile.of("bad_file.not_json", fault=str(error)) from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise BadFile.of("bad_file.not_a_replay")
    if type(version := fields.get("version")) is not int or version < 1:
        raise BadFile.of("bad_file.replay_no_version", version=VERSION, text=quoted(json.dumps(version)))
    if version != VERSION:
        raise BadFile.of("bad_file.replay_version", version=VERSION)
    key = signed_by(_DOMAIN, fields)
    try:
        return Replay.model_validate(fields), key
    except ValidationError as error:
        raise BadFile.of("bad_file.in_replay", fault=describe(error)) from None


def _not_json(error: json.JSONDecodeError) -> BadFile:
    """The parser says only what it expected, and not what it met."""
    met = error.doc[error.pos :].partition("\n")[0].strip()
    if met.startswith(("//", "/*", "#", "<!--")):
        return BadFile.of("bad_file.replay_comment", text=quoted(met))
    if met and not error.doc[: error.pos].strip():
        return BadFile.of("bad_file.before_replay", text=quoted(met))
    if met.startswith(("}", "]")) and error.doc[: error.pos].rstrip().endswith(","):
        return BadFile.of("bad_file.last_comma")
    return BadFile.of("bad_file.not_json", fault=str(error))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated name could show a reader one value while the signature covers another."""
    if len(fields := dict(pairs)) != len(pairs):
        raise ValueError("a name is repeated")
    return fields
