"""Fitting a command line's house rules to its players, and saying whom they favour."""

from collections.abc import Sequence

from companion.app.fairness import verdict_on_field, verdict_on_game
from companion.app.games import Setup
from companion.app.house_rules import HouseRules
from companion.engine.game import AnyGame
from companion.engine.odds import Given
from companion.engine.text import listed
from companion.referee.messages import Notice
from companion.ui.text.fairness import fairness_notice, suggestion_lines


def seat_house_rules(setup: Setup, rules: HouseRules) -> tuple[Setup, list[Notice]]:
    """The same set-up with each number tied to its player, and what to say before the game."""
    game = setup.game
    everybody = game.everybody(setup.settings, setup.names)
    notices = [Notice("hint", note) for note in left_out_notes(rules, everybody)]
    settings = game.settings.read(rules.given).tied_to_names(everybody)
    if game.has_house_rules(settings) and (verdict := verdict_on_game(game, settings, setup.names)):
        notices.append(fairness_notice(verdict))
    return setup._replace(settings=settings), notices


def left_out_notes(rules: HouseRules, names: Sequence[str]) -> list[str]:
    if absent := rules.leave_out_absent(names):
        return [f"The rules for {listed(absent)} are left out, since no player is called that."]
    return []


def notes_on_field(game: AnyGame, given: Given, racers: Sequence[str]) -> list[str]:
    """Who is favoured in a tournament that has house rules."""
    settings = game.settings.read(given)
    verdict = verdict_on_field(game, settings, racers) if game.has_house_rules(settings) else None
    return [verdict.text, *suggestion_lines(verdict)] if verdict else []
