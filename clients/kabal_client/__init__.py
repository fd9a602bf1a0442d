"""The library on which every Python client and bot is built. `docs/bots.md` is its guide."""

from kabal_engine.wording import add_sentences

from .address import DEFAULT_SERVER, server_url
from .api import Api
from .client import Client, connect
from .notices import Connected, DealChecked, Disconnected, Notice
from .run import Run
from .sentences import LIBRARY_SENTENCES
from .state import Action, ConnectionState, Phase, PlayerState

add_sentences(LIBRARY_SENTENCES)

__all__ = [
    "DEFAULT_SERVER",
    "Action",
    "Api",
    "Client",
    "Connected",
    "ConnectionState",
    "DealChecked",
    "Disconnected",
    "Notice",
    "Phase",
    "PlayerState",
    "Run",
    "connect",
    "server_url",
]
