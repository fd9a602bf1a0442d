"""What each feature of a table costs, at each stage of the game. Lower is better."""

from typing import Final, TypeAlias

from ..game import Game
from ..table import Table

Weights: TypeAlias = dict[str, int]

# The stages are: every card in sight; then 0, 1, 2, 3, 4 and 5 deals left.
# The first stage is set by judgement, as it only orders the search for a win. The others were fitted in self-play:
# a logistic regression on the chance of winning (deals 10001 to 40000), then random nudges to all weights, played
# both ways on the same deal and kept in proportion to wins (deals from 100001). Deals 1 to 1000 played no part.
# Features overlap, so one weight alone says little.
_BY_FEATURE: Final = {
    "empty": (-100, -16, -110, -258, -257, -253, -292),
    "king_base": (-50, -4, 135, 42, 50, 50, -52),
    "base_rank": (0, 9, 20, 9, 8, 8, -9),
    "head": (100, 73, 12, 105, 98, 55, 16),
    "head_rank": (0, 11, 18, 9, 7, 7, -10),
    "king_head": (0, -114, -63, -44, -41, -43, 10),
    "king_over_hidden": (0, 27, -17, -12, -12, 4, 1),
    "rank_over_hidden": (0, -1, 0, 0, 0, -2, -2),
    "buried_lowness": (2, 0, -2, -1, -1, 0, 2),
    "buried_lowest": (0, 0, 17, 7, 6, 1, 3),
    "step_up": (0, 44, 48, 28, 26, -12, 30),
    "head_over_lower": (100, -27, -66, -55, -45, 8, 50),
    "head_over_lower_by": (0, 5, -5, 2, 2, 6, 3),
    "head_over_its_base": (0, -1, 2, 15, 42, 11, 50),
    "head_over_own_suit": (0, 22, 12, 32, 19, 31, 80),
    "head_over_both": (0, 6, -30, -7, -64, -23, 100),
    "over_own_suit": (60, 6, 13, 3, 5, -3, 40),
    "low_card": (2, 5, 11, 9, 7, 4, 5),
    "card": (40, -4, -79, -30, -15, 18, 8),
    "lowness": (0, 0, 0, -4, -3, 0, -1),
    "runs_squared": (0, 0, -10, -11, -9, 8, -3),
    "exposed_rank": (0, -7, 2, -2, 0, -5, 1),
    "hidden": (0, 247, 185, 157, 159, 194, 148),
    "hides_any": (0, 2, 3, -89, -64, -14, 48),
    "turned_last": (0, -470, -394, -549, -522, -513, -563),
    "turned_more": (0, -465, -411, -520, -498, -510, -554),
    "runs_over_hidden": (0, -14, -11, -13, -11, -2, 0),
    "single_run": (0, 219, 86, 66, 36, 34, -9),
    "turn": (0, -11, -191, -159, -150, -105, 53),
    "turn_moves": (0, -5, 1, -2, 5, 5, 9),
    "turn_empty": (0, -128, 14, -23, -31, -17, -4),
    "turn_card_fits": (0, -25, -28, 6, 12, 5, -50),
    "deal_blocks": (0, 20, 0, 3, 5, 1, -4),
    "deal_fits": (0, -20, -13, -35, -53, -40, -23),
    "deal_on_lowness": (0, 0, 4, -7, -3, -3, -13),
    "deal_on_empty": (0, 0, 71, 173, 223, 224, 91),
    "deal_on_runs": (0, 0, -3, 7, 5, 0, -3),
    "head_waiting": (0, 67, 17, 23, 21, 28, -34),
    "head_stranded": (0, 9, 0, 31, 71, -45, 67),
    "unseen_has_place": (0, -95, -72, -26, -16, -12, -15),
    "wanted_depth": (0, 17, 13, 8, 0, -7, 20),
    "wanted_unseen": (0, -42, -27, -63, -77, -54, -71),
    "colour_spread": (0, -25, -35, -3, -1, -13, -25),
    "no_tidy_column": (0, -5, -44, 2, 19, 12, 9),
    "head_ace_or_two": (0, -44, -41, -25, -16, -21, -15),
    "queen_head": (0, -47, -20, -35, -16, -12, -12),
    "king_run": (0, 12, 25, 22, 16, 17, 0),
    "tidy_squared": (0, -22, -18, -18, -11, -6, -3),
    "any_empty": (0, 349, -194, -39, -37, -32, -45),
    "base_waiting": (0, 3, -50, -6, 11, 19, 10),
    "base_stranded": (0, 27, -19, 76, 15, -31, 21),
    "stuck_waiting": (0, -71, -30, -41, -26, -25, 0),
    "stuck_stranded": (0, 2, 20, -41, -36, 0, 0),
    "lowest_foundation": (0, 32, -42, 28, 27, -1, 16),
    "highest_foundation": (0, 63, 46, -18, -12, 25, 16),
    "unseen_stranded": (0, 17, -22, 22, 22, 32, -16),
    "wanted_head": (0, 16, -28, -14, -39, -65, 56),
}
_BY_STAGE: Final = [dict(zip(_BY_FEATURE, stage, strict=True)) for stage in zip(*_BY_FEATURE.values(), strict=True)]


def weights_for(game: Game, table: Table) -> Weights:
    if not table.stock and not any(table.hidden):
        return _BY_STAGE[0]
    deals_left = -(-len(table.stock) // game.columns)
    return _BY_STAGE[min(1 + deals_left, len(_BY_STAGE) - 1)]
