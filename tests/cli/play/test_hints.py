from kabal_cli.play.hints import Hints
from kabal_cli.play.offline_game import OfflineGame
from kabal_cli.storage.saved_games import SavedGame
from kabal_protocol.messages import Hint
from tests.support import wins


async def test_a_winning_line_that_is_followed_is_asked_for_only_once():
    record, asked = wins.numbered("eight-off"), []
    game = OfflineGame(record.game, SavedGame(game="eight-off", deal=record.deal))

    async def ask():
        asked.append(game.seq)
        return Hint(run="", seq=game.seq, verdict="won", moves=wins.line(record))

    hints = Hints(game, ask)
    for move in record.moves[:5]:
        assert hints.move is None
        await hints.next()
        assert hints.move == move
        game.play(move)
    assert asked == [0]
