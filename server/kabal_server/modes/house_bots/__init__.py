"""The server's own bots. It only seats them: they play from another process, as ordinary clients."""
