"""Rate limits, for one connection and for one network address."""
