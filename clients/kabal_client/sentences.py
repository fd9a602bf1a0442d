"""The English of what the client library says for itself."""

from typing import Final

LIBRARY_SENTENCES: Final = {
    "bad_address": "{text} is not a server's address. One looks like {example}.",
    "bad_name.in_hello": "{fault}",
    "bad_server.not_kabal": "{server} did not answer as a kabal server does.",
    "bad_server.http_status": "{server} did not answer as a kabal server (HTTP {status}).",
    "bad_server.wrong_answer": "The server answered '{request}' with '{answer}'.",
    "bad_server.illegal_move": "The server's account of the move {move} breaks the rules.",
    "client_error": "The client stopped on an error: {fault}",
    "closed": "The connection has been closed.",
    "bad_tournament.choice": "That is not a valid choice: {fault}.",
    "still_open.audit": "The tournament keeps changing while it is read. Audit it in a break, or once it is over.",
    "false_result.another_deal": "It is not of the deal that the others in its race played.",
    "false_result.other_terms": "It was not played on the terms that the log gives.",
    "false_result.another_run": "It is of another run, player, deal or day.",
    "unfair_deal": "THE DEAL WAS NOT FAIR: {fault}. Do not trust this server's results (contest {contest}).",
    "unknown_game.dealt": "The server has dealt a game that this kabal does not know. Upgrade it.",
    "unreachable.not_listening": "Cannot reach a kabal server at {server}: nothing is listening there.",
    "unreachable.no_answer": "Cannot reach a kabal server at {server}: no answer.",
    "unreachable.no_such_host": "Cannot reach a kabal server at {server}: no machine of that name was found.",
    "unreachable.not_tls": "The server at {server} does not speak HTTPS. Try {plain} instead.",
    "unreachable.certificate": "The certificate of {server} cannot be trusted: {fault}.",
    "unreachable.hung_up": "The server at {server} hung up without an answer. If it speaks HTTPS, try {secure}.",
    "unreachable.socks": (
        "Cannot reach {server} through the SOCKS proxy that your system names. Set https_proxy to an HTTP proxy, "
        "or set no_proxy={host} to go without one."
    ),
    "unreachable.fault": "Cannot reach a kabal server at {server}: {fault}.",
    "unreachable.no_welcome": "The server at {server} did not answer our hello.",
    "unreachable.offline": "There is no connection to the server. Try again when it is back.",
}
