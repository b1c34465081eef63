"""A lane and a card for each row of the game's board."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Any, NamedTuple

from companion.engine.board import Row
from companion.engine.drawing import Drawing, Picture, Standing, places_by
from companion.engine.game import AnyGame, Events
from companion.engine.routes import Pose

_START, _FINISH = 40, 960


class Lane(NamedTuple):
    """A row of the board, and where its piece stands if it has a track."""

    row: Row
    player: str
    pose: Pose | None


class GeneralBoard(NamedTuple):
    """All that the template draws."""

    lanes: tuple[Lane, ...]
    notes: Sequence[str]


def general_drawing(game: AnyGame, players: Sequence[str]) -> Drawing:
    return Drawing(__package__, partial(_picture, game, players))


def _picture(game: AnyGame, players: Sequence[str], state: Any, happened: Events) -> Picture:
    board = game.board(state)
    rows = [row for row in board.rows if not row.retired]
    # A lane holds every lap that anybody has begun, so that the leader is always drawn first.
    laps = max((row.track.lap for row in rows if row.track), default=1)
    shares = {
        row.name: (row.track.lap - 1 + row.track.at / row.track.length) / laps
        for row in rows
        if row.track
    }
    lanes = tuple(Lane(row, row.player or row.name, _pose(shares.get(row.name))) for row in rows)
    # A player is as far as their farthest piece. One with no piece on a track comes last.
    farthest = dict.fromkeys(players, -inf)
    for lane in lanes:
        if lane.player in farthest:
            farthest[lane.player] = max(farthest[lane.player], shares.get(lane.row.name, -inf))
    scores = board.scores_or_steps() if board.has_scores else {}
    places = places_by(scores or farthest) if scores or shares else {}
    standings = (
        Standing(
            player, f"{scores[player]:,}" if player in scores else "", (), places.get(player, 0)
        )
        for player in players
    )
    return Picture(tuple(standings), GeneralBoard(lanes, board.notes))


def _pose(share: float | None) -> Pose | None:
    if share is None:
        return None
    return Pose(round(_START + (_FINISH - _START) * min(max(share, 0), 1)), 30, 0, 0, 0)
