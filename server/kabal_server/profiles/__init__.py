"""What the server can say about one player: their record, their history, and the export of their data."""
