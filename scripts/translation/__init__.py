"""Keeps the .po files in step with the sources: `python -m scripts.translation --help`."""
