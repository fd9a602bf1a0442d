"""Every code that an `error` message can carry. Codes are stable; the sentences beside them are not."""

from typing import Final

ERRORS: Final = {
    "malformed_message": "The frame is not a JSON object, or a field is missing or has a wrong type or value.",
    "unknown_type": "No request has that `type`.",
    "unsupported_protocol": "The server does not speak that protocol version.",
    "hello_required": "The first request must be `hello`.",
    "already_greeted": "This connection has already said `hello`.",
    "bad_name": "The name is empty, too long, or holds a character that names may not.",
    "name_taken": "Another player has that name, or one that looks like it.",
    "bad_token": "The token is not known here.",
    "replaced": "Another connection has taken control of this player. Do not reconnect unasked.",
    "unknown_game": "No game has that name.",
    "unknown_room": "No room has that code.",
    "room_full": "Every seat in the room is taken.",
    "not_in_room": "The request needs a seat in a room.",
    "not_host": "Only the room's host may do that.",
    "no_rival": "A race needs at least two players.",
    "run_in_progress": "The player has a live run, and must finish or resign it first.",
    "unknown_run": "The player has no run with that id.",
    "not_started": "The countdown has not ended.",
    "run_over": "The run has ended.",
    "malformed_move": "The move is not in the notation.",
    "illegal_move": "The rules forbid the move.",
    "out_of_order": "`seq` leaves a gap, or was used for another move.",
    "too_many_moves": "The run has had as many moves as the server allows.",
    "unavailable": "The server cannot save anything just now. Try again shortly.",
    "not_found": "HTTP only: there is nothing at that address.",
    "internal_error": "A fault in the server. The request changed nothing.",
}
