"""The English of the command's own refusals."""

from typing import Final

COMMAND_SENTENCES: Final = {
    "bad_duration.typed": "{text} is not a length of time from a minute to ten years, such as 30m, 12h, 7d or 4w.",
    "bad_bot.unknown": "There is no file {text}. A bot is a Python file, or one of the house bots: {levels}.",
    "bad_bot.cannot_load": "Cannot load {name}. {fault}",
    "bad_bot.no_choose": "The file needs a function choose(position), or a class Bot with such a method.",
    "bad_bot.no_member": "The file has no function or class called {member}.",
    "bad_bot.no_method": "The class {member} needs a method choose(position).",
    "bad_bot.slow_to_load": "It was still loading after {seconds} s.",
    "bad_bot.ended": "Its process ended with status {status}.",
    "bad_bot.garbled": "Its answer was far too long, or could not be read.",
    "bad_date.typed": "{text} is not a date. Write it as YYYY-MM-DD.",
    "bad_deal.backwards": "The range {text} runs backwards.",
    "bad_deal.comma": "The comma in {text} may mean one deal or several. Leave it out, or put a space in its place.",
    "unknown_room.is_challenge": "{code} is a challenge, not a room. Take it on with: kabal challenge --join {code}",
    "unknown_contest.is_room": "{code} is a room, not a challenge. Join it with: kabal race --join {code}",
    "wrong_record.game": "The record is a game of {recorded}, but this is {game}.",
    "wrong_record.deal": "The record is of deal {recorded}, but this is deal {deal}.",
    "wrong_record.secret": "The record is of deal {recorded}, but this contest has a secret deal.",
    "wrong_record.seed": "The record is of a secret deal that is not dealt here. Check it with kabal verify.",
    "wrong_record.replay": "This looks like a signed replay, which cannot be played. Check it with kabal verify.",
    "bad_number": "{text} is not a whole number from {least} to {most}.",
    "bad_key.typed": "A key is 64 hexadecimal digits. A server publishes its own at /api/key.",
    "bad_setting.flag": "The setting {fault}",
    "bad_database.cluster_backup": "Back a cluster up with pg_dump. Its signing key is in the database too.",
    "bad_token.signed_out": (
        "This device has been signed out of {name}. To come back, use `kabal account link CODE` or "
        "`kabal account recover CODE`. To play as somebody new, give another --name."
    ),
    "cancelled.by_you": "Nothing has been changed.",
    "no_account": "This device has no such account on that server.",
    "name_taken.by_a_person": "{name} is a person's account. Give the bot a name of its own.",
    "name_needed.to_look_up": "You have not played on this server yet. Say whom you mean with --name.",
    "name_needed.to_play": "You are new to this server. Choose a name with --name.",
    "name_needed.after_word": "Say whom you mean: {word} NAME.",
    "unknown_player.several": "{who} could be any of these: {names}. Type more of the name.",
    "bad_setting.not_one_of": "{text} is not one of these: {values}.",
    "not_in_room.deserted": "There is nobody left to race.",
    "not_in_room.expired": "The room has expired, because nothing happened in it for too long. Open a new one.",
    "input_ended": "The input ended before the game did. The same command resumes it.",
    "unknown_run.none_closed": "{name} has no recent run in a contest that has closed.",
    "wrong_key": "It is signed by {key}, not by the key given.",
    "bad_date.time_of_day": "{text} is not a time of day. Write it as 19:30.",
    "bad_date.weekday": "{text} is not a day of the week. Write it as friday or fri.",
    "unknown_club.weekly_number": "{weekly} does not name one weekly tournament. Give its number in kabal club show.",
    "bad_date.start": "{text} is not a time. Write 19:30, 2030-03-14 19:30, +10 for in ten minutes, or manual.",
    "bad_date.month": "{text} is not a month. Write it as YYYY-MM.",
    "needs_confirmation.by_flag": "This would undo these matches: {matches}. To go ahead, give --yes.",
    "wrong_key.unsigned": "It is not signed.",
    "bad_file.words_too_large": "The file is far too large to be a list of words.",
    "bad_file.words_json": 'In JSON, give the words as one list of strings, such as ["frog", "toad"].',
    "bad_file.words_columns": (
        "It is not clear which of these are the words. Put one on each line, or give their column the heading 'word'."
    ),
    "bad_file.words_unclear": (
        "It is not clear which part of {text} is the word. Put one on each line, and any note after a #."
    ),
    "bad_file.too_large": "The file is far too large to be a game.",
    "bad_file.unreadable": "Cannot read {path}: {fault}.",
    "bad_file.damaged": "{path} is damaged, and has been left as it is. Mend it or move it away. {fault}",
    "bad_file.saved_game": "A game in {path} is damaged: {refusal}",
    "cannot_save.backup_to_output": "A backup cannot go to standard output. Give the name of a new file.",
    "cannot_save.exists": "{path} exists already. Choose another file with --out.",
    "cannot_save.terminal": "A workbook cannot be shown in a terminal. Give a file's name with --out.",
    "cannot_save.system": "Cannot save {path}: {fault}.",
}
