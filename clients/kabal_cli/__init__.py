"""The `kabal` command: it plays in a terminal, full-screen or line by line, checks games, and hosts a server."""

from kabal_engine.wording import add_sentences

from .text.sentences import COMMAND_SENTENCES

add_sentences(COMMAND_SENTENCES)
