"""A .po file as gettext reads it. Compiling one takes longer than a command may, so the result is kept."""

import os
import struct
from contextlib import suppress
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

from . import SENT_BY_SERVER

_RECOGNISED = "sentences that the server sends"


class Translations(GNUTranslations):
    @property
    def sent_by_server(self) -> list[str]:
        """The English sentences with values that the server may send."""
        return self.pgettext(_RECOGNISED, "\n").strip().splitlines()


def load(source: Path) -> Translations:
    home = os.environ.get("KABAL_HOME")
    folder = Path(home, "cache") if home else user_cache_path("kabal", appauthor=False)
    kept = folder / f"{source.stem}-{crc32(source.read_bytes()):08x}.mo"
    with suppress(OSError, ValueError, struct.error):
        return Translations(BytesIO(kept.read_bytes()))
    compiled = _compile(source)
    # Where nothing can be written, each command compiles it again.
    with suppress(OSError):
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        for older in folder.glob(f"{source.stem}-*.mo"):
            older.unlink()
        kept.write_bytes(compiled)
    return Translations(BytesIO(compiled))


def _compile(source: Path) -> bytes:
    from babel.messages.mofile import write_mo

    from .po_file import is_usable, read_catalogue

    catalogue = read_catalogue(source)
    for unusable in [entry for entry in catalogue if entry.id and not is_usable(entry)]:
        catalogue.delete(unusable.id, unusable.context)
    # A compiled file has no notes, so what they say is kept as one more entry.
    sent = [str(entry.id) for entry in catalogue if SENT_BY_SERVER in entry.auto_comments and "{" in entry.id]
    catalogue.add("\n", "\n".join(sent), context=_RECOGNISED)
    write_mo(compiled := BytesIO(), catalogue)
    return compiled.getvalue()
