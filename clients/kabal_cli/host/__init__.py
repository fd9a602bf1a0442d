"""Runs a server and its house bots on this machine."""
