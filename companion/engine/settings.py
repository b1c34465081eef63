"""A game's settings, and what to say when one is wrong."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from companion.engine.errors import BadSetting, Illegal
from companion.engine.per_player import PerPlayer, PerPlayerLimits
from companion.engine.text import counted, fold, listed, quoted, visible

T = TypeVar("T")


def setting_key(typed: str) -> str:
    return fold(typed).replace("-", "_").replace(" ", "_")


def may_be_thousands(number: str) -> bool:
    """Whether a number such as 1.000 could be either one or a thousand."""
    return bool(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number.strip()))


def setting(default: T, title: str, *, least: int | None = None, most: int | None = None) -> T:
    """A setting's default, with the title that people see, and the limits of a number."""
    return Field(default=default, title=title, ge=least, le=most)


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
    """The base class of a game's settings. Each is a field with a type and a default."""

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
            if not problem["loc"]:
                raise Illegal(problem["msg"].removeprefix("Value error, "), "bad_setting") from None
            key = str(problem["loc"][0])
            raise cls._bad_value(key, given.get(key), problem["msg"]) from None

    @classmethod
    def allowed(cls, key: str) -> str | None:
        """The values that a setting takes, in words, if they are simple enough."""
        field = cls.model_fields[key]
        if field.annotation is bool:
            return "yes or no"
        if limits := cls.per_player().get(key):
            return limits.allowed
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
        if isinstance(value, PerPlayer):
            return self.per_player()[key].spell(value)
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    @classmethod
    def per_player(cls) -> dict[str, PerPlayerLimits]:
        """The settings that can have another number for each player."""
        rules = ((key, rule) for key, field in cls.model_fields.items() for rule in field.metadata)
        return {key: rule for key, rule in rules if isinstance(rule, PerPlayerLimits)}

    def numbers_for(self, key: str, names: Sequence[str]) -> tuple[int, ...]:
        """Each player's number of a per-player setting. Refuses a list of another length."""
        value: PerPlayer = getattr(self, key)
        if value.in_order and len(value.in_order) != len(names):
            problem = f"has {len(value.in_order)} numbers for {counted(len(names), 'player')}"
            raise BadSetting(key, problem, "give one number for all, or one for each in order")
        return value.numbers(names)

    def named_players(self) -> tuple[str, ...]:
        """Everybody whom a setting gives a number by name."""
        pairs = (pair for key in self.per_player() for pair in getattr(self, key).by_name)
        return tuple({visible(name): name for name, _ in pairs}.values())

    def least_players(self, usual: int) -> int:
        """How many players the per-player settings speak of, or `usual` if that is more."""
        lengths = (len(getattr(self, key).in_order) for key in self.per_player())
        return max(usual, len(self.named_players()), *lengths)

    def tied_to_names(self, names: Sequence[str]) -> Self:
        """With each number tied to its player's name, so that it follows them to another seat.

        Refuses a number for somebody who is not among the names.
        """
        playing = set(map(visible, names))
        for key in self.per_player():
            for name, _ in getattr(self, key).by_name:
                if visible(name) not in playing:
                    problem = f"has a number for {quoted(name)}, who is not playing"
                    raise BadSetting(key, problem, "check the name, or leave it out")
        return self.for_players(names)

    def for_players(self, names: Sequence[str], new_names: Sequence[str] = ()) -> Self:
        """The same, but it leaves out those who are not playing. It can rename the others."""
        changes = {
            key: getattr(self, key).with_numbers(
                dict(zip(new_names or names, self.numbers_for(key, names), strict=True))
            )
            for key in self.per_player()
        }
        return self.model_copy(update=changes) if changes else self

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
