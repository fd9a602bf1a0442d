"""Quick match: the queues, and who in them races whom."""
