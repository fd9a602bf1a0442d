"""Every request, route and command, on a small server and on one with ten times the data."""

from importlib import import_module

for _samples in ("reads", "requests", "commands"):  # In the order in which they are taken.
    import_module(f"{__name__}.{_samples}")
