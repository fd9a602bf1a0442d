"""The network: sockets, HTTP, each connection's session, and the dispatch of its requests to the features."""
