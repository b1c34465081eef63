"""Who is favoured by a set of house rules, and what could be changed about that."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.engine.errors import Refused
from companion.engine.game import AnyGame
from companion.engine.odds import Chances, Handicap, percent
from companion.engine.settings import Settings
from companion.engine.text import listed

_AS_GOOD_AS_EVEN = 0.03
"""The most by which the best and the worst chance may differ in a game that is called even."""


class Suggestion(NamedTuple):
    """A change to one per-player setting."""

    title: str
    """Such as "An even game"."""
    text: str
    setting: str
    numbers: Mapping[str, int]
    """For every player and bot, in order."""


class Verdict(NamedTuple):
    """How fair a game is."""

    text: str
    chances: Chances | None = None
    """None if they cannot be worked out. `text` then says why."""
    suggestions: Sequence[Suggestion] = ()


def can_judge(game: AnyGame) -> bool:
    return bool(game.odds and game.odds().fairness)


def verdict_on_game(game: AnyGame, settings: Settings, people: Sequence[str]) -> Verdict | None:
    """None for a game that cannot tell. Raises `Refused` if it could not start like this."""
    if (judge := game.odds().fairness if game.odds else None) is None:
        return None
    game.start(settings, tuple(people))
    try:
        chances, handicaps = judge(settings, tuple(people))
    except Refused as refusal:
        return Verdict(str(refusal))
    return Verdict(_who_is_favoured(chances), chances, list(map(_suggestion, handicaps)))


def verdict_on_rules(
    game: AnyGame, settings: Settings, people: int | None = None
) -> Verdict | None:
    """For house rules that nobody is playing yet. None if the settings have no house rules."""
    if not game.has_house_rules(settings):
        return None
    return verdict_on_game(game, settings, game.seats_for(settings, "Lane", people))


def verdict_on_field(game: AnyGame, settings: Settings, racers: Sequence[str]) -> Verdict | None:
    """For a tournament. It judges one heat, with one racer for each set of numbers."""
    if not can_judge(game):
        return None
    settings = settings.for_players(racers)
    numbers = zip(
        *(settings.numbers_for(key, racers) for key in settings.per_player()), strict=True
    )
    first_with: dict[tuple[int, ...], str] = {}
    stands_for = {
        racer: first_with.setdefault(own, racer) for racer, own in zip(racers, numbers, strict=True)
    }
    heat, bots = list(first_with.values()), game.bots(settings, tuple(racers))
    if len(heat) < 2:
        return Verdict("Every racer has the same rules, so nobody is favoured.")
    if len(heat) + len(bots) > game.seats.most:
        return Verdict("The racers have too many different rules to say who is favoured.")
    verdict = verdict_on_game(game, settings, heat)
    assert verdict is not None
    suggestions = [
        one._replace(numbers={racer: one.numbers[first] for racer, first in stands_for.items()})
        for one in verdict.suggestions
    ]
    alike = " Each stands for all who have the same rules." if racers[len(heat) :] else ""
    text = f"{verdict.text}{alike}"
    return Verdict(text, verdict.chances, suggestions)


def with_suggestion(settings: Settings, suggestion: Suggestion) -> dict[str, object]:
    """The setting as it would be given."""
    default = settings.per_player()[suggestion.setting].default
    own = {name: number for name, number in suggestion.numbers.items() if number != default}
    return {suggestion.setting: own or default}


def _who_is_favoured(chances: Chances) -> str:
    to_win = chances.to_win
    best = max(to_win, key=to_win.__getitem__)
    is_even = to_win[best] - min(to_win.values()) <= _AS_GOOD_AS_EVEN
    method = "exact, with best play" if chances.is_exact else "estimated from simulated games"
    each = listed(f"{name} {_share(chances, name)}" for name in to_win)
    return f"{'It is even' if is_even else f'{best} is favoured'}: {each} ({method})."


def _suggestion(handicap: Handicap) -> Suggestion:
    chances, text = handicap.chances, handicap.text
    if name := handicap.favours:
        title, result = f"Two in three for {name}", f"{name} then wins {_share(chances, name)}"
    else:
        title = "An even game"
        result = f"That makes it {listed(_share(chances, name) for name in chances.to_win)}"
    return Suggestion(title, f"{text}. {result}.", handicap.setting, handicap.numbers)


def _share(chances: Chances, name: str) -> str:
    chance = chances.to_win[name]
    return percent(chance) if chances.is_exact else f"about {chance:.0%}"
