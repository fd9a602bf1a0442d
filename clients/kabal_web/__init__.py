"""The browser client: its sources, which run as they are, and the bundle that is made of their modules."""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

STATIC = Path(__file__).with_name("static")
BUNDLE = Path(__file__).with_name("bundle")


def digest_of(files: Mapping[str, bytes]) -> str:
    """Of files by their addresses. It is the same where Git has given them Windows's line ends."""
    whole = b"".join(url.encode() + content for url, content in sorted(files.items()))
    return sha256(whole.replace(b"\r\n", b"\n")).hexdigest()[:20]
