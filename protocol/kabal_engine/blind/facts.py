"""The numbering of the facts that can hold of a table. Each fact is a row of the network's first layer.

No fact names a suit, so what was learnt about one suit holds for all. Ranks count from 0 here. A column is *spared*
if the next deal misses it. The trainer compiles these numbers into its own copy of the player.
"""

from itertools import accumulate
from typing import Final

# The first row of each family of facts. Those before COLUMN_FACTS depend on one column alone.
(
    SHAPE, LOWEST, LAST, CARD, SPARED_CARD, OVER_LOWEST, OVER_PREVIOUS, OVER_OWN_SUIT,
    COLUMN_FACTS,
) = accumulate((0, 36, 52, 26, 156, 156, 25, 25, 26))  # fmt: skip
(
    DEALS_LEFT, FOUNDATION, TURN_EMPTY, TURN_FITS, UNSEEN_CARD, UNSEEN_HOLDERS, CLEARS, EXPOSED_RANK, DEAL_BLOCKS,
    WAY_HOME, HEAD_HOLDERS, HEAD_TWIN, HEAD_RANK, HEAD_ROUND,
    FACTS,
) = accumulate((COLUMN_FACTS, 6, 14, 3, 8, 390, 111, 48, 39, 12, 480, 296, 111, 104, 96))  # fmt: skip

# Where a card is. The last two are relative to another card in the same column.
AT_HOME, UNSEEN, EXPOSED, BURIED_END, BUILT_ON, BURIED_BUILT_ON, BENEATH, ABOVE = range(8)

# What a face-up card lies on.
ON_NOTHING, ON_HIDDEN, ON_MISFIT, ON_HOLDER, ON_FOUNDATION = range(5)

STEP_KINDS: Final = 120
"""What the moved card lay on, where it goes, and three things that the step may or may not do."""

STAGES: Final = 6
"""From no deals left to five."""
FIRST_UNITS: Final = 128
SECOND_UNITS: Final = 32
"""The last of them goes straight to the output, with no rectifier."""
