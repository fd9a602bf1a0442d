"""Makes the fair Easthaven player's weights by self-play. docs/contributing.md is its guide."""
