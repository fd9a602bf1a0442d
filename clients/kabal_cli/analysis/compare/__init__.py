"""`kabal compare`: bots play the same deals with no server, each in a process of its own."""
