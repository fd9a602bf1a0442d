"""Makes the tests' server look like a later release, which sends values that today's clients do not know."""

from kabal_client import connection
from kabal_protocol import read_message


def rename_values(monkeypatch, **new_names):
    """In every message that a client reads, each of these JSON strings is replaced."""

    def read_renamed(frame):
        text = frame if isinstance(frame, str) else frame.decode()
        for known, later in new_names.items():
            text = text.replace(f':"{known}"', f':"{later}"')
        return read_message(text)

    monkeypatch.setattr(connection, "read_message", read_renamed)
