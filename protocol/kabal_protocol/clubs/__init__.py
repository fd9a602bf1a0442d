"""The requests and messages about clubs, their seasons and what is coming."""
