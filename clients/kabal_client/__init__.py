"""The library on which every Python client and bot is built. `docs/bots.md` is its guide."""

from .address import DEFAULT_SERVER, server_url
from .api import Api
from .client import Client, connect
from .notices import Connected, DealChecked, Disconnected, Notice
from .run import Run

__all__ = [
    "DEFAULT_SERVER",
    "Api",
    "Client",
    "Connected",
    "DealChecked",
    "Disconnected",
    "Notice",
    "Run",
    "connect",
    "server_url",
]
