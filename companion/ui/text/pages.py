"""What can be looked up during a game: the help, the rules, and the moves so far."""

from companion.engine.commands import OptionArg
from companion.engine.dice import Dice
from companion.engine.game import AnyGame
from companion.engine.settings import Settings
from companion.referee.match import Match
from companion.referee.messages import Notice
from companion.referee.phrases import announced_text, numbered

FIX_USAGE = "To correct one, type fix, its number or last, and the right answer: fix 3 4 5."

_OTHER = "other - That was the other player's throw (or press Tab). With more players: other NAME."
_HELP_FOR_EVERY_GAME = (
    "auto - The computer throws for you until your next choice or event. "
    "Also auto NAME, auto all and auto off.",
    "undo, redo - Take the last move back, or put it back.",
    "fix - Correct an earlier throw, and replay the rest. Then reuse plays what had to wait.",
    "moves, board, rules - Show the moves so far, the board, or how to play.",
    "quit - Stop. Everything is saved, and companion resume carries on.",
)


def help_page(match: Match, enter_rolls: bool) -> Notice:
    lines = []
    for prompt in match.prompts[:1]:
        spacing = (
            " (the space is optional)" if isinstance(prompt, Dice) and prompt.count > 1 else ""
        )
        lines.append(f"{prompt.who}: type {prompt.how_to_answer()}{spacing}.")
        if prompt.private:
            lines.append("look - See what only you may see (or press Enter). Also look NAME.")
        if prompt.leads_on:
            lines.append("This answer and the one after it can share a line.")
        if prompt.by_chance:
            lines.append(
                "roll - The computer throws" + (" (or press Enter)." if enter_rolls else ".")
            )
    if not lines:
        lines.append("rematch - Play again.")
    lines += [f"{spec.name} - {spec.help}" for spec in match.game.commands(match.head.state)]
    if match.game.odds:
        lines.append("hint - Show the odds.")
    if match.game.early_prompts:
        lines.append(_OTHER)
    if charts_page(match):
        lines.append("charts - Show how each has fared so far.")
    return Notice("help", "What you can type", (*lines, *_HELP_FOR_EVERY_GAME))


def rules_page(game: AnyGame, settings: Settings) -> Notice:
    return Notice("rules", f"How to play {game.title}", tuple(game.explain(settings)))


def moves_page(match: Match) -> Notice:
    steps = match.head.since(0)
    if not steps:
        return Notice("info", "Nobody has moved yet.")
    lines = [numbered(step) for step in reversed(steps)]
    return Notice("moves", "The moves so far, newest first", (FIX_USAGE, *lines))


def last_move_page(match: Match) -> Notice:
    return Notice(
        "repeat",
        next(filter(None, map(announced_text, match.head.backwards())), "Nobody has moved yet."),
    )


def charts_page(match: Match) -> Notice | None:
    charts = match.game.board(match.head.state).charts
    return Notice("charts", "The charts", charts=charts) if charts else None


def private_page(match: Match, whose: str) -> Notice:
    """What only one player may see. Without a name, it is that of the first who has any."""
    hidden = {prompt.who: prompt.private for prompt in reversed(match.prompts) if prompt.private}
    *_, first = hidden
    return Notice(
        "private", hidden[OptionArg("who", tuple(hidden)).read(whose) if whose else first]
    )
