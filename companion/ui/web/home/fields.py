"""A game's settings as the fields of a form."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from companion.engine.commands import NumberArg
from companion.engine.errors import BadSetting
from companion.engine.game import AnyGame
from companion.engine.house_rules import HouseRule, house_rules_of
from companion.engine.settings import Settings

_NO_LIMIT = 10**6


class SettingField(NamedTuple):
    """How one setting is shown and changed."""

    rule: HouseRule
    kind: Literal["choice", "number", "numbers", "per_player", "set", "text"]
    advice: str
    is_changed: bool
    value: str = ""
    meanings: Mapping[str, str] = {}
    numbers: tuple[tuple[NumberArg, int], ...] = ()
    """Each number's title and limits, and what it is now. Per player, everybody's comes first."""
    among: tuple[tuple[int, bool], ...] = ()
    """Each number that a set may hold, and whether it does."""


def fields_of(
    game: AnyGame, given: Mapping[str, object], players: int, names: Sequence[str]
) -> Iterator[SettingField]:
    """Those that matter, and any other that has been changed, so that nothing applies unseen.

    `players` is how many are in one game, and `names` are all who can have numbers of their own.
    """
    settings = game.settings.read(given)
    for rule in house_rules_of(game):
        if rule.when(settings, players) or rule.setting in given:
            advice = rule.advice if isinstance(rule.advice, str) else rule.advice(settings, players)
            yield _field(
                SettingField(rule, "text", advice, rule.setting in given), settings, players, names
            )


def in_words(game: AnyGame, refusal: BadSetting) -> str:
    """Why a setting is refused, with its title in place of its name."""
    titles = {rule.setting: rule.title for rule in house_rules_of(game)}
    if refusal.key not in titles:
        return str(refusal)
    title, advice = titles[refusal.key], refusal.advice
    for setting in (setting for setting in titles if "_" in setting):
        advice = advice.replace(setting, f'"{titles[setting]}"')
    return f'"{title}" {refusal.problem}: {advice}.'


def changes_in_words(game: AnyGame, given: Mapping[str, object]) -> str:
    """The settings that have been changed, by their titles."""
    settings, sentences = game.settings.read(given), []
    for rule in (rule for rule in house_rules_of(game) if rule.setting in given):
        spelled = settings.spell(rule.setting)
        if rule.setting in settings.per_player():
            spelled = re.sub(r":(\d+)(?=, |$)", r" \1", spelled)
        sentences.append(f"{rule.label} {rule.meanings.get(spelled, spelled)}.")
    return " ".join(sentences) or "The usual rules."


def _field(
    field: SettingField, settings: Settings, players: int, names: Sequence[str]
) -> SettingField:
    rule, key = field.rule, field.rule.setting
    value = getattr(settings, key)
    if choices := settings.choices(key):
        meanings = {word: rule.meanings.get(word, word.capitalize()) for word in choices}
        return field._replace(kind="choice", value=settings.spell(key), meanings=meanings)
    if own := settings.per_player().get(key):
        titles = (rule.title, *(f"{rule.title} for {name}" for name in names))
        amounts = (value.usual, *settings.numbers_for(key, names))
        steppers = (NumberArg(title, own.ge, own.le) for title in titles)
        return field._replace(kind="per_player", numbers=tuple(zip(steppers, amounts, strict=True)))
    if rule.among:
        return field._replace(
            kind="set", among=tuple((n, n in value) for n in rule.among(settings))
        )
    if rule.numbers:
        numbers = [n for one in value for n in (one if isinstance(one, tuple) else [one])]
        return field._replace(
            kind="numbers", numbers=tuple(zip(rule.numbers, numbers, strict=False))
        )
    if settings.is_number(key):
        least, most = settings.limits(key)
        if value is None:
            value = rule.automatic(settings, players) if rule.automatic else least or 0
        limits = NumberArg(rule.title, -_NO_LIMIT if least is None else least, most or _NO_LIMIT)
        checks = type(settings).model_fields[key].metadata
        step = next((one.multiple_of for one in checks if hasattr(one, "multiple_of")), 1)
        return field._replace(kind="number", numbers=((limits._replace(step=step), value),))
    return field._replace(value=settings.spell(key))
