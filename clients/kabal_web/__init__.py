"""The browser client: static files, served as they are."""

from pathlib import Path

STATIC = Path(__file__).with_name("static")
