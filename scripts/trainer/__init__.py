"""Makes the fair Easthaven player's weights by self-play. docs/training.md is its guide."""
