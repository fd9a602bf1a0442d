"""Protocol 1: what clients send (`requests`), what the server sends (`messages`), and their parts."""

from .codec import PROTOCOL, encode, read_message, read_request
from .errors import ERRORS

__all__ = ["ERRORS", "PROTOCOL", "encode", "read_message", "read_request"]
