"""The daily: one deal for each game and UTC day, and one ranked attempt a player."""
