"""A hopeful guess at how soon each run can be moved off, which shows up columns that wait on each other."""

from typing import Final

from .column import CardSet, Column

NEVER: Final = 7


def rounds_to_clear(columns: list[Column], unseen: CardSet) -> list[list[int]]:
    """For each run of each column, the round in which it leaves.

    Each round lifts every last run that has somewhere to go, as if all unseen cards were at hand.
    """
    rounds, waiting = [], []
    lying, uncovered, has_room = 0, unseen, False
    for column in columns:
        rounds.append([NEVER] * len(column.runs))
        if column.runs:
            waiting.append((column, len(column.runs) - 1, rounds[-1]))
            lying |= column.cards
            uncovered |= 1 << column.runs[-1].end
        elif not column.hidden:
            has_room = True
    for number in range(1, NEVER):
        was_lying, was_uncovered, had_room = lying, uncovered, has_room
        were_waiting, waiting = waiting, []
        for entry in were_waiting:
            column, index, own_rounds = entry
            run = column.runs[index]
            if run.needs_home & was_lying and not (run.holders & was_uncovered if run.holders else had_room):
                waiting.append(entry)
                continue
            own_rounds[index] = number
            lying ^= run.members
            if index:
                uncovered |= 1 << column.runs[index - 1].end
                waiting.append((column, index - 1, own_rounds))
            elif not column.hidden:
                has_room = True
        if lying == was_lying:
            break
    return rounds
