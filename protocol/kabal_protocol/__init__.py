"""Protocol 1: what clients send (`requests`), what the server sends (`messages`), and their parts."""

from kabal_engine.wording import add_sentences

from .codec import PROTOCOL, encode, read_message, read_request
from .errors import ERRORS
from .fairplay.sentences import SIGN_SENTENCES
from .moderation.sentences import MODERATION_SENTENCES
from .sentences import SERVER_SENTENCES
from .tournaments.sentences import TOURNAMENT_SENTENCES

add_sentences(SERVER_SENTENCES, MODERATION_SENTENCES, SIGN_SENTENCES, TOURNAMENT_SENTENCES)

__all__ = ["ERRORS", "PROTOCOL", "encode", "read_message", "read_request"]
