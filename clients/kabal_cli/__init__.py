"""The `kabal` command: it plays in a terminal, full-screen or line by line, checks games, and hosts a server."""
