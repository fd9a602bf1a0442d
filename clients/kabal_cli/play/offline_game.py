"""A game with no server, which is still there after quitting."""

import secrets
import time
from typing import Final, Self

from kabal_engine import MAX_DEAL, BadFile, Game, Move, Position, Record, Table, play_back, read_move
from kabal_engine.advice import hint
from kabal_engine.solver import Budget, solve
from kabal_protocol.messages import Hint

from ..storage.saved_games import SavedGame, SavedGames

MOST_KEPT: Final = 20


class OfflineGame:
    """It has what the table needs of a `kabal_client.Run`."""

    awaiting_cards = False

    def __init__(self, game: Game, saved: SavedGame) -> None:
        self.game, self.deal = game, saved.deal
        self.moves = [read_move(move) for move in saved.moves.split()]
        playback = play_back(Position.start(game, saved.deal), self.moves)
        if playback.refusal:
            raise BadFile.of("bad_file.saved_game", path=str(SavedGames.path()), refusal=playback.refusal.nested)
        self.position = playback.last
        self._began = time.monotonic() - saved.elapsed_ms / 1000
        self._won_ms: int | None = None
        self._given_up = False
        self._as_saved = saved.moves

    @classmethod
    def open(cls, game: Game, deal: int | None) -> Self:
        """The unfinished game of that deal, or without one the latest; failing that, a new game."""
        saved = (it for it in SavedGames.load().games if it.game == game.id and deal in (None, it.deal))
        return cls(game, next(saved, None) or SavedGame(game=game.id, deal=deal or _winnable_deal(game)))

    @classmethod
    def new(cls, game: Game, deal: int | None = None) -> Self:
        return cls(game, SavedGame(game=game.id, deal=deal or _winnable_deal(game)))

    @property
    def over(self) -> bool:
        return self.position.table.won

    @property
    def seq(self) -> int:
        return len(self.moves)

    @property
    def last_move(self) -> Move | None:
        return self.moves[-1] if self.moves else None

    @property
    def elapsed_ms(self) -> int:
        return self._won_ms or round((time.monotonic() - self._began) * 1000)

    @property
    def record(self) -> Record:
        return Record(self.game, self.deal, tuple(self.moves))

    def play(self, move: Move) -> None:
        self.position = self.position.after(move)
        self.moves.append(move)
        if self.over:
            self._won_ms = self.elapsed_ms

    def hint(self) -> Hint:
        seq, advice = self.seq, hint(self.game, self.position.table, Budget(seconds=1, clock=time.monotonic))
        return Hint(run="", seq=seq, verdict=advice.verdict, moves=list(map(str, advice.moves)))

    def give_up(self) -> None:
        self._given_up = True
        self.save()

    def save(self) -> None:
        """Another game of the same deal, as from a second terminal or a piped record, is kept beside this one."""
        moves = " ".join(map(str, self.moves))
        mine = {(self.game.id, self.deal, it) for it in (self._as_saved, moves)}
        with SavedGames.edit() as kept:
            others = [it for it in kept.games if (it.game, it.deal, it.moves) not in mine]
            if len(others) >= MOST_KEPT:
                others.sort(key=lambda it: not it.moves)  # A deal that was only looked at makes way first.
            this = SavedGame(game=self.game.id, deal=self.deal, moves=moves, elapsed_ms=self.elapsed_ms)
            kept.games = others if self.over or self._given_up else [this, *others[: MOST_KEPT - 1]]
        self._as_saved = moves


def _winnable_deal(game: Game) -> int:
    while True:
        number = 1 + secrets.randbelow(MAX_DEAL)
        if solve(game, Table.dealt(game, number), Budget(positions=5000)).verdict == "won":
            return number
