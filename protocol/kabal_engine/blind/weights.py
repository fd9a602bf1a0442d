"""What each feature of a table costs, at each stage of the game. Lower is better."""

from typing import Final, TypeAlias

from ..game import Game
from ..table import Table

Weights: TypeAlias = dict[str, int]

# The stages are: every card in sight; then 0, 1, 2, 3, 4 and 5 deals left.
# The first stage is set by judgement, as it only orders the search for a win. The others were fitted in self-play:
# a logistic regression on the chance of winning (deals 10001 to 40000), then random nudges to all weights, played
# both ways on the same deal and kept in proportion to wins (deals 100001 to 403000).
# Deals 1 to 1000 played no part. Features overlap, so one weight alone says little.
_BY_FEATURE: Final = {
    "empty": (-100, 90, -24, -258, -374, -371, -394),
    "king_base": (-50, -271, -153, -123, -49, -49, -111),
    "base_rank": (0, 26, 29, 12, 3, 3, -7),
    "head": (100, 597, 512, 448, 348, 322, 298),
    "head_rank": (0, 37, 35, 14, 1, 0, -10),
    "king_head": (0, -113, -56, 20, 73, 72, 103),
    "king_over_hidden": (0, -165, -192, -192, -193, -184, -186),
    "rank_over_hidden": (0, 17, 17, 13, 11, 9, 10),
    "buried_lowness": (2, 0, -1, 0, 1, 2, 2),
    "buried_lowest": (0, 7, 20, 23, 29, 26, 27),
    "step_up": (0, 119, 139, 170, 203, 180, 206),
    "head_over_lower": (100, -30, -75, -123, -161, -130, -104),
    "head_over_lower_by": (0, -24, -26, -11, -3, 0, -2),
    "head_over_its_base": (0, -28, -52, -110, -146, -165, -141),
    "head_over_own_suit": (0, -10, -40, -89, -146, -139, -110),
    "head_over_both": (0, 28, 13, 42, 20, 45, 119),
    "over_own_suit": (60, 158, 163, 157, 160, 154, 180),
    "low_card": (2, 18, 19, 14, 9, 7, 8),
    "card": (40, 33, -11, 22, 34, 54, 48),
    "lowness": (0, 26, 25, 21, 19, 21, 20),
    "runs_squared": (0, -7, -16, -25, -30, -20, -26),
    "exposed_rank": (0, 11, 16, 13, 13, 11, 14),
    "hidden": (0, 298, 273, 286, 311, 333, 305),
    "hides_any": (0, 0, 3, -47, -28, 2, 39),
    "turned_last": (0, -827, -764, -813, -761, -756, -786),
    "turned_more": (0, -639, -592, -619, -576, -583, -609),
    "runs_over_hidden": (0, 69, 71, 69, 70, 75, 76),
    "single_run": (0, 2, -71, -66, -71, -72, -97),
    "turn": (0, -337, -399, -266, -169, -142, -47),
    "turn_moves": (0, 43, 35, 8, -9, -9, -7),
    "turn_empty": (0, 59, 201, 323, 434, 442, 450),
    "turn_card_fits": (0, -116, -140, -175, -216, -220, -253),
    "deal_blocks": (0, 48, 39, 48, 56, 53, 50),
    "deal_fits": (0, 70, 56, -2, -49, -41, -31),
    "deal_on_lowness": (0, 13, 13, 0, -3, -3, -9),
    "deal_on_empty": (0, -611, -520, -336, -209, -208, -288),
    "deal_on_runs": (0, -6, -2, 19, 30, 27, 25),
    "head_waiting": (0, -306, -264, -79, 64, 68, 32),
    "head_stranded": (0, -112, -129, -140, -140, -210, -142),
    "unseen_has_place": (0, -37, -20, 15, 27, 30, 28),
    "wanted_depth": (0, -33, -20, 15, 40, 35, 52),
    "wanted_unseen": (0, 98, 99, 59, 35, 49, 39),
    "colour_spread": (0, -106, -104, -68, -53, -60, -67),
    "no_tidy_column": (0, 260, 184, 81, -14, -18, -20),
    "head_ace_or_two": (0, -137, -109, -35, 23, 20, 24),
    "queen_head": (0, 121, 118, 60, 33, 35, 35),
    "king_run": (0, 22, 27, 18, 10, 10, 0),
    "tidy_squared": (0, -68, -65, -62, -56, -52, -51),
    "any_empty": (0, 368, 46, 147, 156, 158, 150),
    "base_waiting": (0, -125, -172, -183, -203, -199, -204),
    "base_stranded": (0, 106, 86, 162, 142, 114, 145),
    "stuck_waiting": (0, 125, 136, 97, 80, 81, 96),
    "stuck_stranded": (0, -157, -106, -44, 40, 61, 61),
    "lowest_foundation": (0, 28, -15, 32, 35, 18, 29),
    "highest_foundation": (0, -26, -17, -8, 34, 56, 50),
    "unseen_stranded": (0, 10, -13, 14, 15, 20, -8),
    "wanted_head": (0, 230, 156, 47, -62, -78, -5),
}
_BY_STAGE: Final = [dict(zip(_BY_FEATURE, stage, strict=True)) for stage in zip(*_BY_FEATURE.values(), strict=True)]


def weights_for(game: Game, table: Table) -> Weights:
    if not table.stock and not any(table.hidden):
        return _BY_STAGE[0]
    deals_left = -(-len(table.stock) // game.columns)
    return _BY_STAGE[min(1 + deals_left, len(_BY_STAGE) - 1)]
