"""A game's settings, and what to say when one is wrong."""

import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from companion.engine.errors import BadSetting
from companion.engine.text import fold, listed, quoted


def setting_key(typed: str) -> str:
    return fold(typed).replace("-", "_").replace(" ", "_")


def may_be_thousands(number: str) -> bool:
    """Whether a number such as 1.000 could be either one or a thousand."""
    return bool(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number.strip()))


class SetupQuestion(NamedTuple):
    """A question about one setting, asked when a game is set up."""

    setting: str
    text: str
    advice: str | Callable[[Any, int], str]
    """The words, or a function of the settings so far and the number of players."""
    when: Callable[[Any, int], bool] = lambda settings, players: True
    """Whether to ask it, given the settings so far and the number of players."""
    suggest: Callable[[Any, int], str] | None = None
    """What to offer, where the setting's own default would not do."""


class Settings(BaseModel):
    """The base class of a game's settings, which are pydantic fields with defaults."""

    # Deferred, so that only the game being played pays for its schema at start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    other_spellings: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def key_for(cls, typed: str) -> str:
        return cls.other_spellings.get(setting_key(typed), setting_key(typed))

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Settings from a file or the command line. The rest keep their defaults."""
        values = {key: cls._tidy(key, value) for key, value in given.items()}
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            if isinstance(cause := problem.get("ctx", {}).get("error"), BadSetting):
                raise cause from None
            key = str(problem["loc"][0])
            raise cls._bad_value(key, given.get(key), problem["msg"]) from None

    @classmethod
    def allowed(cls, key: str) -> str | None:
        """The values that a setting takes, in words, if they are simple enough."""
        field = cls.model_fields[key]
        if field.annotation is bool:
            return "yes or no"
        if cls.is_number(key):
            least, most = cls.limits(key)
            return "a whole number" + ("" if None in (least, most) else f" from {least} to {most}")
        return listed(cls._words(key), "or") if cls._words(key) else None

    @classmethod
    def limits(cls, key: str) -> tuple[int | None, int | None]:
        """The least and the most that a number may be, where the setting says."""
        rules = cls.model_fields[key].metadata
        least, most = (
            next((getattr(rule, name) for rule in rules if hasattr(rule, name)), None)
            for name in ("ge", "le")
        )
        return least, most

    @classmethod
    def choices(cls, key: str) -> list[str]:
        """The words that a setting takes, if it takes only those."""
        return ["no", "yes"] if cls.model_fields[key].annotation is bool else cls._words(key)

    def data(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def spell(self, key: str) -> str:
        """A setting as it would be typed."""
        value = getattr(self, key)
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    @classmethod
    def is_number(cls, key: str) -> bool:
        return cls.model_fields[key].annotation in (int, int | None)

    @classmethod
    def _words(cls, key: str) -> list[str]:
        return [arg for arg in get_args(cls.model_fields[key].annotation) if isinstance(arg, str)]

    @classmethod
    def _tidy(cls, key: str, value: object) -> object:
        if key not in cls.model_fields:
            raise BadSetting(key, "does not exist", f"use {listed(cls.model_fields, 'or')}")
        is_number = cls.is_number(key)
        if is_number and isinstance(value, bool):
            raise cls._bad_value(key, str(value).lower(), "")
        if is_number and isinstance(value, str) and may_be_thousands(value):
            raise BadSetting(key, f"cannot be {quoted(value)}", "write the number without a point")
        if type(value) in (int, float) and str(value) in cls._words(key):
            return str(value)
        if isinstance(value, str):
            spellings = {setting_key(word): word for word in cls._words(key)}
            return fold(value) if is_number else spellings.get(setting_key(value), value)
        return value

    @classmethod
    def _bad_value(cls, key: str, value: object, reason: str) -> BadSetting:
        allowed = cls.allowed(key)
        advice = f"use {allowed}" if allowed else reason.removeprefix("Value error, ")
        return BadSetting(key, f"cannot be {quoted(str(value))}", advice)
