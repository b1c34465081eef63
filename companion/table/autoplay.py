"""A game that plays itself, through the table's own queue."""

import asyncio

from companion.engine.moves import Move
from companion.table.answers import rolled
from companion.table.loop import Table
from companion.table.match import Match

_READING_SECONDS = 10
"""The game holds on for a viewer who has typed `help` or the like."""


def next_move(match: Match) -> Move | None:
    prompts = match.prompts
    if not prompts:
        return None
    return match.game.policy(match.head.state) or rolled(match, prompts[0])


async def play_by_itself(table: Table, pause: float) -> None:
    clock = asyncio.get_running_loop().time
    while True:
        await asyncio.sleep(pause)
        while (wait := table.last_typed_at + _READING_SECONDS - clock()) > 0:
            await asyncio.sleep(wait)
        await table.caught_up()
        move = next_move(table.referee.match)
        if move is None:
            break
        table.post(move)
    await asyncio.sleep(pause * 2)
    table.post(None)
