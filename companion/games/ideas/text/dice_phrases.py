"""What the dice mean under a game's settings, as parts of sentences."""

from collections import defaultdict
from collections.abc import Sequence

from companion.engine.text import listed
from companion.games.ideas.notation import FACES
from companion.games.ideas.rules import months
from companion.games.ideas.settings import STUD, IdeasSettings

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six")


def number_word(number: int) -> str:
    return _NUMBER_WORDS[number]


def dice_in_words(count: int) -> str:
    return f"{number_word(count)} {'dice' if count > 1 else 'die'}"


def any_of(faces: Sequence[int]) -> str:
    """Such as "6", "1, 2 or 3" or "1 to 4"."""
    is_long_run = len(faces) > 3 and faces[-1] - faces[0] + 1 == len(faces)
    return f"{faces[0]} to {faces[-1]}" if is_long_run else listed(faces, "or")


def idea_throw(settings: IdeasSettings) -> str:
    """The throw that is an idea, such as "a 6"."""
    faces = settings.idea_faces
    return "any number" if len(faces) == len(FACES) else f"a {any_of(faces)}"


def rejection_throw(settings: IdeasSettings) -> str | None:
    """The throw that loses an idea, such as "a double 6". None if there is no such throw."""
    faces, dice = settings.rejection_faces, settings.submit_dice
    if not faces:
        return None
    if dice == 1:
        return f"a {any_of(faces)}"
    if dice == 2:
        return f"a double {faces[0]}" if len(faces) == 1 else f"a {any_of(faces)} on both dice"
    return f"a {any_of(faces)} on all {dice_in_words(dice)}"


def review_dice_needed(settings: IdeasSettings) -> str:
    """Such as "two", or "it" if only one die is thrown."""
    return "it" if settings.review_dice == 1 else number_word(settings.review_needed)


def first_month_hopes(settings: IdeasSettings) -> str | None:
    """The best throws, such as "a 2, or a 1". None if all are alike."""
    by_result = _faces_by_first_month_result(settings)
    all_but_worst = sorted(by_result, reverse=True)[:-1]
    return ", or ".join(f"a {any_of(by_result[result])}" for result in all_but_worst[:2]) or None


def first_month_gains(settings: IdeasSettings) -> str:
    """Such as "1 gives 100 supporters; 2 gives 200 and makes the idea popular"."""
    parts, noun = [], " supporters"
    for (supporters, is_popular), faces in _faces_by_first_month_result(settings).items():
        effects = []
        if supporters:
            effects.append(f"gives {supporters:,}{noun}")
            noun = ""  # Once is enough.
        if is_popular:
            effects.append("makes the idea popular")
        if effects:
            parts.append(f"{any_of(faces)} {listed(effects)}")
    return "; ".join(parts) or "the die gives no supporters"


def month_gains(row: Sequence[int]) -> str:
    """What a later month's die gives, such as "1 to 4 gives that many hundreds"."""
    gains = {face: supporters for face, supporters in zip(FACES, row, strict=True) if supporters}
    if len(gains) > 1 and all(supporters == face * STUD for face, supporters in gains.items()):
        return f"{any_of(list(gains))} gives that many hundreds"
    parts = (
        f"{any_of([face for face in gains if gains[face] == supporters])} gives {supporters:,}"
        for supporters in dict.fromkeys(gains.values())
    )
    return "; ".join(parts) or "the die gives no supporters"


def _faces_by_first_month_result(settings: IdeasSettings) -> dict[tuple[int, bool], list[int]]:
    """A result is the supporters, and whether the idea becomes popular."""
    by_result = defaultdict(list)
    for face in FACES:
        supporters = months.first_gain(settings, face).thrown
        by_result[supporters, months.first_makes_popular(settings, face)].append(face)
    return by_result
