"""The player's language. English is the source, and is also the key of each translation, as in gettext."""


def t(text: str, /, **values: object) -> str:
    """`text` is a literal, so that it can be found for translation."""
    return text.format_map(values)


def tn(one: str, many: str, count: int, /, **values: object) -> str:
    """It fills in `{count}`."""
    return (one if count == 1 else many).format(count=count, **values)


def tc(context: str, text: str, /, **values: object) -> str:
    """For English that has two meanings."""
    return text.format_map(values)
