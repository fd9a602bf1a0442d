"""The kabal server. `docs/architecture.md` is the map."""

from kabal_engine.wording import add_sentences

from .core.sentences import OPERATOR_SENTENCES

add_sentences(OPERATOR_SENTENCES)
