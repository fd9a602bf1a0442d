"""What the server can say about one player: their record, statistics and history, and the export of their data."""
