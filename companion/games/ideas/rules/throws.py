"""What the throws at Submit and in the review decide (I3, I12), and the chance of that."""

from math import comb

from companion.games.ideas.notation import FACES
from companion.games.ideas.settings import IdeasSettings

Faces = tuple[int, ...]


def is_rejection(settings: IdeasSettings, faces: Faces) -> bool:
    return all(face in settings.rejection_faces for face in faces)


def votes(settings: IdeasSettings, faces: Faces) -> int:
    """How many of a review's dice show a good face."""
    return sum(face in settings.review_faces for face in faces)


def rejection_chance(settings: IdeasSettings) -> float:
    dice = settings.submit_dice
    return _chance_of_at_least(dice, dice, settings.rejection_faces)


def passing_chance(settings: IdeasSettings) -> float:
    return _chance_of_at_least(settings.review_needed, settings.review_dice, settings.review_faces)


def _chance_of_at_least(least: int, dice: int, faces: Faces) -> float:
    """The chance that `least` or more of the dice show one of `faces`."""
    others = len(FACES) - len(faces)
    ways: int = sum(
        comb(dice, showing) * len(faces) ** showing * others ** (dice - showing)
        for showing in range(least, dice + 1)
    )
    all_ways: int = len(FACES) ** dice
    return ways / all_ways
