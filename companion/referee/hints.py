"""Odds at the table: the hint, each player's chance to win, and how it changed."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from companion.engine.board import Badge, Chart, Goal
from companion.engine.errors import Illegal, Refused
from companion.engine.game import AnyGame
from companion.engine.odds import Chances, percent
from companion.referee.match import Match
from companion.referee.messages import Notice
from companion.referee.phrases import describe
from companion.referee.views import GameView


def chances_in(game: AnyGame, state: Any) -> Chances:
    chances = game.odds().chances if game.odds else None
    if chances is None:
        raise Illegal(f"{game.title} has no odds of winning.", "no_chances")
    return chances(state)


def hint(match: Match) -> Notice:
    game = match.game
    if not match.prompts:
        return chances_over_the_game(match)
    if game.odds is None:
        raise Illegal(f"{game.title} has no hints.", "no_hints", game=game.key)
    finding = game.odds().hint(match.head.state)
    return Notice("hint", finding.text, finding.details, finding.data, finding.drawing)


def with_chances(view: GameView, match: Match) -> GameView:
    """The view as it is, if the table has made the game too long for odds."""
    try:
        chances = chances_in(match.game, match.head.state)
    except Refused:
        return view
    about = "" if chances.is_exact else "~"
    rows = tuple(
        replace(
            row,
            facts={**row.facts, "chance": chances.to_win[row.name]},
            badges=(
                Badge(f"{about}{_whole_percent(chances.to_win[row.name])}%"),
                *row.badges,
            ),
        )
        for row in view.board.rows
    )
    return view._replace(board=replace(view.board, rows=rows))


def chances_over_the_game(match: Match) -> Notice:
    """The winner's chance after each throw of a finished game, and which raised it most."""
    outcome = match.game.outcome(match.head.state)
    assert outcome is not None
    moves = (step for step in match.head.since(0) if step.prompt or step is match.head)
    steps = [match.head.rewound(0), *moves]
    known = [chances_in(match.game, step.state) for step in steps]
    winner = outcome.winners[0]
    seat = match.everybody.index(winner)  # The winner may have had another name.
    course = [list(chances.to_win.values())[seat] for chances in known]
    gains = [after - before for before, after in pairwise(course)]
    turning = gains.index(max(gains)) + 1
    about = "" if all(chances.is_exact for chances in known) else "about "
    decided = (
        f"Move {steps[turning].number} decided it: {describe(steps[turning])} took {winner} from "
        f"{about}{percent(course[turning - 1])} to {percent(course[turning])}."
    )
    chart = Chart(
        f"{winner}'s chance to win, at the start and after each throw:",
        tuple(map(_whole_percent, course)),
        "".join("^" if index == turning else " " for index in range(len(course))),
        (Goal(len(course), 100, "100%"),),
        "",
    )
    data = {"winner": winner, "chances": course, "deciding_move": steps[turning].number}
    return Notice("hint", decided, data=data, charts=(chart,))


def _whole_percent(chance: float) -> int:
    """A percentage that is 0 or 100 only when the chance is."""
    return (
        round(chance * 100)
        if min(chance, 1 - chance) < 1e-12
        else min(max(round(chance * 100), 1), 99)
    )
