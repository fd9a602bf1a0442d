"""Log lines: readable by default, JSON on request. Either way, nothing that a player wrote can forge a line."""

import json
import logging
from datetime import UTC, datetime


class _Readable(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)
        return line if line.isprintable() else "".join(it if it.isprintable() else ascii(it)[1:-1] for it in line)


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {"time": time, "level": record.levelname.lower(), "message": record.getMessage()}
        return json.dumps(fields | ({"error": self.formatException(record.exc_info)} if record.exc_info else {}))


def log_to_stderr(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Json() if as_json else _Readable("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("kabal").setLevel(logging.INFO)
