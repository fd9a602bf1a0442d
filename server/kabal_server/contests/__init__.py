"""A contest's life, from its opening to its standings, and how it is shown. It knows no particular kind."""
