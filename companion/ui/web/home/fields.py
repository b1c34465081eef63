"""A game's settings as the fields of a form."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from companion.engine.commands import NumberArg
from companion.engine.errors import BadSetting
from companion.engine.game import AnyGame
from companion.engine.house_rules import HouseRule
from companion.engine.settings import Settings

_NO_LIMIT = 10**6


class SettingField(NamedTuple):
    """How one setting is shown and changed."""

    rule: HouseRule
    kind: Literal["choice", "number", "numbers", "set", "text"]
    advice: str
    is_changed: bool
    value: str = ""
    meanings: Mapping[str, str] = {}
    numbers: tuple[tuple[NumberArg, int], ...] = ()
    """Each number's title and limits, and what it is now."""
    among: tuple[tuple[int, bool], ...] = ()
    """Each number that a set may hold, and whether it does."""


def house_rules_of(game: AnyGame) -> tuple[HouseRule, ...]:
    """A game that has no words for its settings gets its questions, and the settings' names."""
    if game.house_rules:
        return game.house_rules()
    asked = {one.setting: one for one in game.setup}
    return tuple(
        HouseRule(key, asked[key].text, is_usual=True, when=asked[key].when)
        if key in asked
        else HouseRule(key, key.replace("_", " ").capitalize())
        for key in dict.fromkeys((*asked, *game.settings.model_fields))
        if game.settings.allowed(key)
    )


def fields_of(game: AnyGame, given: Mapping[str, object], players: int) -> Iterator[SettingField]:
    """Those that matter, and any other that has been changed, so that nothing applies unseen."""
    settings = game.settings.read(given)
    for rule in house_rules_of(game):
        if rule.when(settings, players) or rule.setting in given:
            advice = rule.advice if isinstance(rule.advice, str) else rule.advice(settings, players)
            yield _field(
                SettingField(rule, "text", advice, rule.setting in given), settings, players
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


def _field(field: SettingField, settings: Settings, players: int) -> SettingField:
    rule, key = field.rule, field.rule.setting
    value = getattr(settings, key)
    if choices := settings.choices(key):
        meanings = {word: rule.meanings.get(word, word.capitalize()) for word in choices}
        return field._replace(kind="choice", value=settings.spell(key), meanings=meanings)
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
        return field._replace(kind="number", numbers=((limits, value),))
    return field._replace(value=settings.spell(key))
