"""Choosing the table at which a game is started or carried on."""

from typing import NamedTuple

from companion.app.tables.room import Room
from companion.app.tables.views import TableView
from companion.engine.text import listed


class TableChoice(NamedTuple):
    """A table that can be chosen."""

    number: int
    note: str
    """What is there now."""
    replacing: int = 0
    """The id of the unfinished game that would be put aside."""
    is_free: bool = True


def table_choices_in(room: Room) -> list[TableChoice]:
    """The tables in use, and one that is not. The first that is free comes first."""
    numbers = {n for n, runner in room.runners.items() if runner.view.id or n in room.dice}
    numbers.update(filter(None, [room.free_number()]))
    choices = [table_choice(number, room.view_of(number)) for number in sorted(numbers)]
    first = next((choice for choice in choices if choice.is_free), choices[0])
    return [first, *(choice for choice in choices if choice is not first)]


def table_choice(number: int, view: TableView) -> TableChoice:
    game, tournament = view.game, view.tournament
    replacing = game.id if game and not game.outcome else 0
    if tournament and tournament.state.heats_left:
        note = f"In place of {tournament.state.rules.title}, which is saved"
    elif game and replacing:
        note = f"In place of the game of {listed(view.colours)}, which is saved"
    else:
        return TableChoice(number, "Its game is over" if view.id else "It is free")
    return TableChoice(number, note, replacing, is_free=False)
