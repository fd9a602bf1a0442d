"""The kabal server. `docs/architecture.md` is the map."""
