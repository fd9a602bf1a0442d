"""Everything between the network and the features: sockets, HTTP, sessions, dispatch and rate limits."""
