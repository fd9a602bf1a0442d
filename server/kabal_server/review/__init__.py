"""Reviews of games that have ended: who may have one, and the queue for the process that makes them."""
