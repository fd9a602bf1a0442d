"""What every feature stands on: time, ids, settings, transactions, routing and background work."""
