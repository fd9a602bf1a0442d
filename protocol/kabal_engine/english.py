"""Marks a sentence that is sent in English, so that it is offered to translators and clients can recognise it."""


def english(sentence: str, /, **values: object) -> str:
    """`sentence` is a whole, literal sentence with `{name}` for each value."""
    return sentence.format_map(values)
