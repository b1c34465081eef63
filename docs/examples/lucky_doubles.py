"""Speed Champions, with one more rule: a throw in which all dice are alike earns a nitro."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.api import Answer, Event, Move, Refused, Say
from companion.api.running import find_game

SPEED = find_game("speed")


def advance(race: Any, move: Move) -> tuple[Any, Sequence[Event]]:
    race, events = SPEED.apply(race, move)
    if isinstance(move, Answer) and len(move.dice) > 1 and len(set(move.dice)) == 1:
        for lane, row in enumerate(SPEED.board(race).rows, 1):
            if row.name == move.who and isinstance(nitros := row.facts["nitros"], int):
                line = f"set #{lane} nitros {nitros + 1}"
                with suppress(Refused):  # The race is over, or the car has five already.
                    race, _ = SPEED.apply(race, SPEED.read_command(race, line))
                    events += (Say(f"A double! {move.who} earns a nitro.", "good"),)
    return race, events


GAME = SPEED.variant(
    title="Lucky Doubles",
    advance=advance,
    explain=lambda settings: [*SPEED.explain(settings), "A double earns a nitro."],
)
