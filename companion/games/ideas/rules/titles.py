"""Suggests titles for ideas, and keeps any two ideas from having the same one."""

from collections.abc import Iterable
from itertools import count

from companion.engine.text import visible

# Their lengths share no factor, so counting through both at once meets every pair.
_MOODS = (
    "Jolly", "Cosmic", "Tiny", "Flying", "Sunny", "Mighty", "Wobbly", "Secret", "Rainbow",
    "Clockwork", "Friendly",
)  # fmt: skip
_MODELS = (
    "Treehouse", "Dragon", "Bakery", "Rocket", "Castle", "Penguin", "Windmill", "Robot", "Circus",
    "Submarine", "Garden", "Dinosaur", "Tram",
)  # fmt: skip


def cheerful_title(number: int, taken: Iterable[str]) -> str:
    titles = (f"{_MOODS[n % len(_MOODS)]} {_MODELS[n % len(_MODELS)]}" for n in count(number))
    return _first_free(titles, taken)


def unique_title(wanted: str, taken: Iterable[str]) -> str:
    """A title that is in the game already gets a number."""
    return _first_free((f"{wanted} {n}" if n > 1 else wanted for n in count(1)), taken)


def _first_free(titles: Iterable[str], taken: Iterable[str]) -> str:
    used = set(map(visible, taken))
    return next(title for title in titles if visible(title) not in used)
