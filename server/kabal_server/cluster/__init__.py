"""What makes several nodes one server: the hub between them, and their heartbeat."""
