"""Tournaments: their requests and messages, their signed log, and how a table follows from that log."""
