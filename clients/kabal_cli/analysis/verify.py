"""Checks the files that people hand in: game records and signed replays."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Final

from kabal_engine import BadFile, Playback, Position, Record, Refusal, play_back, read_record
from kabal_engine.pasted import json_in
from kabal_engine.record import decode_text

from ..text.formatting import clock
from ..text.language import t, tn
from ..text.server_words import refusal_text
from ..text.words import status_note

if TYPE_CHECKING:
    from kabal_protocol.replay import Replay

LARGEST_FILE: Final = 16 << 20
_REPLAYS_MARK: Final = re.compile(r'"format"\s*:\s*"kabal-replay"')


@dataclass(frozen=True)
class GameFile:
    """A game from a file, played through but not yet judged."""

    record: Record
    playback: Playback
    replay: "Replay | None" = None
    key: str | None = None

    @property
    def times(self) -> list[int] | None:
        """When each move was made. A game record does not say."""
        return [ms for _, ms in self.replay.moves] if self.replay else None

    def check(self, key: str | None = None) -> None:
        if key and key != self.key:
            raise Refusal.of("wrong_key", key=self.key) if self.key else Refusal.of("wrong_key.unsigned")
        if self.playback.refusal:
            raise self.playback.refusal
        if self.replay:
            self.replay.check(self.playback)


@dataclass(frozen=True)
class Verdict:
    file: str
    valid: bool = True
    won: bool = False
    moves: int = 0
    """The legal moves."""
    foundation: int = 0
    player: str | None = None
    ms: int | None = None
    status: str | None = None
    """Of a run that did not count when its replay was signed."""
    key: str | None = None
    code: str | None = None
    reason: str | None = None
    at: int | None = None
    refusal: Refusal | None = None
    """Where `code` and `reason` came from."""

    def fields(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value is not None and name != "refusal"}

    def __str__(self) -> str:
        if self.refusal:
            reason = f"{refusal_text(self.refusal)} [{self.code}]"
            if self.at:
                return t("{file}: not valid. Move {number}: {reason}", file=self.file, number=self.at, reason=reason)
            return t("{file}: not valid. {reason}", file=self.file, reason=reason)
        cards = tn("{count} card home", "{count} cards home", self.foundation)
        verdict = (
            tn(
                "{file}: valid, won after {count} move.",
                "{file}: valid, won after {count} moves.",
                self.moves,
                file=self.file,
            )
            if self.won
            else tn(
                "{file}: valid, {cards} after {count} move.",
                "{file}: valid, {cards} after {count} moves.",
                self.moves,
                file=self.file,
                cards=cards,
            )
        )
        if not self.key:
            return verdict
        played, signed = (
            t("Played by {player} in {time}.", player=self.player, time=clock(self.ms or 0, exact=True)),
            t("Signed by {key}", key=self.key),
        )
        return f"{verdict} {played} {status_note(self.status or '')}".rstrip() + f"\n  {signed}"


def open_game(path: Path) -> GameFile:
    """Raises Refusal."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile.of("bad_file.unreadable", path=str(path), fault=error.strerror) from None
    if len(data) > LARGEST_FILE:
        raise BadFile.of("bad_file.too_large")
    return open_text(decode_text(data))


def open_text(text: str) -> GameFile:
    if not text.strip():
        raise BadFile.of("bad_file.empty")
    if json_in(text) or _REPLAYS_MARK.search(text):
        from kabal_protocol.replay import read_replay

        replay, key = read_replay(text)
        return GameFile(replay.record(), replay.played(), replay, key)
    record = read_record(text)
    return GameFile(record, play_back(Position.start(record.game, record.deal), record.moves))


def check_file(path: Path, key: str | None = None) -> Verdict:
    verdict, game = Verdict(str(path)), None
    try:
        game = open_game(path)
        verdict = replace(verdict, moves=game.playback.played, foundation=game.playback.last.table.home, key=game.key)
        game.check(key)
    except Refusal as refusal:
        at = game.playback.played + 1 if game and refusal is game.playback.refusal else None
        return replace(verdict, valid=False, code=refusal.code, reason=refusal.message, at=at, refusal=refusal)
    if replay := game.replay:
        verdict = replace(verdict, won=replay.outcome == "won", status=None if replay.status == "ok" else replay.status)
        return replace(verdict, foundation=replay.foundation, player=replay.player.name, ms=replay.ms)
    return replace(verdict, won=game.playback.last.table.won)
