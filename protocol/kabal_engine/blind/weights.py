"""What each feature of a table costs, at each stage of the game. Lower is better."""

from typing import Final, TypeAlias

from ..game import Game
from ..table import Table

Weights: TypeAlias = dict[str, int]

# The stages are: every card in sight; then 0, 1, 2, 3, 4 and 5 deals left.
# These are first guesses, not yet fitted.
_BY_FEATURE: Final = {
    "empty": (-100, -300, -300, -300, -300, -300, -300),
    "king_base": (-50, -100, -100, -100, -100, -100, -100),
    "base_rank": (0, -5, -5, -5, -5, -5, -5),
    "head": (100, 150, 150, 150, 150, 150, 150),
    "head_rank": (0, 3, 3, 3, 3, 3, 3),
    "king_head": (0, 50, 50, 50, 50, 50, 50),
    "king_over_hidden": (0, 20, 20, 20, 20, 20, 20),
    "rank_over_hidden": (0, 0, 0, 0, 0, 0, 0),
    "buried_lowness": (2, 2, 2, 2, 2, 2, 2),
    "buried_lowest": (0, 3, 3, 3, 3, 3, 3),
    "step_up": (0, 30, 30, 30, 30, 30, 30),
    "head_over_lower": (100, 50, 50, 50, 50, 50, 50),
    "head_over_lower_by": (0, 3, 3, 3, 3, 3, 3),
    "head_over_its_base": (0, 50, 50, 50, 50, 50, 50),
    "head_over_own_suit": (0, 80, 80, 80, 80, 80, 80),
    "head_over_both": (0, 100, 100, 100, 100, 100, 100),
    "over_own_suit": (60, 40, 40, 40, 40, 40, 40),
    "low_card": (2, 3, 3, 3, 3, 3, 3),
    "card": (40, 20, 20, 20, 20, 20, 20),
    "lowness": (0, 0, 0, 0, 0, 0, 0),
    "runs_squared": (0, 0, 0, 0, 0, 0, 0),
    "exposed_rank": (0, 0, 0, 0, 0, 0, 0),
    "hides_any": (0, 50, 50, 50, 50, 50, 50),
    "hidden": (0, 200, 200, 200, 200, 200, 200),
    "runs_over_hidden": (0, 20, 20, 20, 20, 20, 20),
    "single_run": (0, -50, -50, -50, -50, -50, -50),
    "turn": (0, -300, -300, -300, -300, -300, -300),
    "turn_moves": (0, 5, 5, 5, 5, 5, 5),
    "turn_empty": (0, -100, -100, -100, -100, -100, -100),
    "turn_any_empty": (0, -50, -50, -50, -50, -50, -50),
    "turn_home": (0, 0, 0, 0, 0, 0, 0),
    "turn_moves_left": (0, -50, -50, -50, -50, -50, -50),
    "turn_card_fits": (0, -20, -20, -20, -20, -20, -20),
    "deal_blocks": (0, 10, 10, 10, 10, 10, 10),
    "deal_fits": (0, -20, -20, -20, -20, -20, -20),
    "deal_on_lowness": (0, 0, 0, 0, 0, 0, 0),
    "deal_on_empty": (0, 0, 0, 0, 0, 0, 0),
    "deal_on_runs": (0, 0, 0, 0, 0, 0, 0),
    "head_waiting": (0, 20, 20, 20, 20, 20, 20),
    "head_stranded": (0, 50, 50, 50, 50, 50, 50),
    "unseen_has_base": (0, 0, 0, 0, 0, 0, 0),
    "wanted_depth": (0, 20, 20, 20, 20, 20, 20),
    "wanted_unseen": (0, 0, 0, 0, 0, 0, 0),
    "foundation_spread": (0, 10, 10, 10, 10, 10, 10),
    "colour_spread": (0, 0, 0, 0, 0, 0, 0),
    "no_tidy_column": (0, 30, 30, 30, 30, 30, 30),
}
_BY_STAGE: Final = [dict(zip(_BY_FEATURE, stage, strict=True)) for stage in zip(*_BY_FEATURE.values(), strict=True)]


def weights_for(game: Game, table: Table) -> Weights:
    if not table.stock and not any(table.hidden):
        return _BY_STAGE[0]
    deals_left = -(-len(table.stock) // game.columns)
    return _BY_STAGE[min(1 + deals_left, len(_BY_STAGE) - 1)]
