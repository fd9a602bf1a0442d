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
    # What was unfair about a deal.
    "unfair.changed": "the server changed its account of the deal during play",
    "unfair.impossible": "the revealed deal is not one on which our moves could have been made",
    "unfair.commitment": "the revealed seed does not match the commitment",
    "unfair.opening": "the revealed deal does not give the opening that we were shown",
    "unfair.cards": "the revealed deal does not give the cards that move {number} showed",
    # What a daily's audit finds.
    "audit.many_runs": "Player {player} has {count} runs.",
    "audit.replay": "The replay of {name}'s run {run} fails: {fault}",
    "audit.not_on_board": "{name} should be at rank {rank}, but is not on the board.",
    "audit.board_differs": (
        "The board has {name} at rank {rank} with {cards} cards in {ms} ms; the replays give rank {right_rank} with "
        "{right_cards} cards in {right_ms} ms."
    ),
    "audit.no_run": "{name} is on the board without a valid run that counts.",
    "audit.run_twice": "One run is on the board more than once.",
    # What a tournament's audit finds.
    "figure.points": "points",
    "figure.wins": "deals won",
    "figure.win_ms": "milliseconds over wins",
    "figure.scores": "scores",
    "figure.dropped": "dropped rounds",
    "figure.streak": "streak",
    "figure.cards": "cards home",
    "figure.cut": "split at the cut",
    "audit.log": "The log fails: {fault}",
    "audit.no_creation": "The log does not begin with the tournament's creation.",
    "audit.log_length": "The log should have {right} entries, but has {count}.",
    "audit.over": "The tournament is shown as {state}, but its log says it is over.",
    "audit.not_over": "The tournament is shown as finished, but its log does not say it is over.",
    "audit.settings": "The settings that are shown are not those in the log.",
    "audit.rulings": "The rulings that are shown are not the latest in the log.",
    "audit.rules_changed": "The log changes the rules of scoring after play has begun.",
    "audit.not_organiser": "Entry {number} of the log, {action}, was not made by an organiser.",
    "audit.removed": "{name} is in the table, though a ruling removed them.",
    "audit.missing": "{name} is missing from the table, though no ruling removed them.",
    "audit.entrants": "The table should have a line each for {count} players.",
    "audit.lot": "The lot at the cut does not follow from the last round's deal.",
    "audit.not_in_log": "{name} is in the table, but not in the log.",
    "audit.names": "The table gives {name} the results of {other}.",
    "audit.rank": "The table has {name} at rank {rank}; the replays and rulings give rank {right}.",
    "audit.figure": "The table gives {name}'s {figure} as {shown}; the replays and rulings give {right}.",
    "audit.order": "The table is not in the order of its ranks.",
    "audit.bracket": "Match {match} of round {round} in the bracket is not what the replays and rulings give.",
}
