"""The dice prompt, and the ways in which people type a throw."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.errors import Ambiguous, Illegal, Refused, Unreadable
from companion.engine.moves import Value
from companion.engine.prompts import AnswerKeys, Prompt, RandomSource
from companion.engine.text import counted, fold, match_option, quoted, short_line, whole_number

_SEPARATORS = str.maketrans(",+;、،", "     ")
_SUM_OR_FACES = (11, 12)


def dice_count(count: int) -> str:
    return counted(count, "die", "dice")


def _words(text: str) -> list[str]:
    return fold(text).translate(_SEPARATORS).split()


def _refuse_possible_sum(digits: str) -> None:
    if len(digits) == 2 and (number := int(digits)) in _SUM_OR_FACES:
        raise Ambiguous(
            f"{number} could be a sum.",
            "could_be_a_sum",
            expected=f"each die with a space between, like 1 {number - 10} or {number - 6} 6",
        )


@dataclass(kw_only=True)
class Dice(Prompt):
    """A throw of `count` to `max` dice. Its value is the number of each side that is up."""

    kind = "dice"
    by_chance = True

    count: int = 1
    max: int = 0
    """By default, `count`."""
    sides: int = 6
    faces: tuple[str, ...] = ()
    """The symbol on each side, for dice that bear symbols. A numbered die can stand in."""
    why_no_more: str = ""
    """The reason to give if exactly one die too many is thrown."""

    def __post_init__(self) -> None:
        self.max = self.max or self.count
        self.short = self.short or short_line(str(self.who), f": {dice_count(self.count)}")
        super().__post_init__()

    @property
    def has_pips(self) -> bool:
        """Whether these are ordinary dice."""
        return self.sides == 6 and not self.faces

    def read(self, text: str) -> Value:
        words = _words(text)
        numbers = [whole_number(word) if word.isdecimal() else None for word in words]
        if len(words) == 1 and words[0].isdecimal():
            return self._read_digits(words[0])
        if words and None not in numbers:
            return tuple(number for number in numbers if number is not None)
        if words and self.faces:
            return tuple(side for word in words for side in self._read_symbols(word))
        raise Unreadable(
            f"{quoted(text)} is not a throw.",
            "not_a_throw",
            expected=f"{self.how_to_answer()}, or help",
        )

    def check(self, value: Value) -> None:
        sides = [side for side in value if isinstance(side, int)] if type(value) is tuple else []
        if not sides or tuple(sides) != value:
            raise Unreadable("That is not a throw.", "not_a_throw", expected=self.how_to_answer())
        if len(sides) == 1 and self._could_be_sum(sides[0]):
            raise Illegal(
                f"{self.who} throws {dice_count(self.count)}, and {sides[0]} is one number.",
                "sum_of_dice",
                expected=f"each die, not the sum, like {self._example()}",
            )
        for side in sides:
            if not 1 <= side <= self.sides:
                raise Illegal(
                    f"A die has no {side}.",
                    "no_such_face",
                    expected=f"numbers from 1 to {self.sides}, like {self._example()}",
                )
        if len(sides) == self.max + 1 and self.why_no_more:
            raise Illegal(
                f"{self.why_no_more}.", "wrong_number_of_dice", expected=self.how_to_answer()
            )
        if not self.count <= len(sides) <= self.max:
            raise Illegal(
                f"{self.who} throws {dice_count(self.count)}, not {len(sides)}.",
                "wrong_number_of_dice",
                expected=self.how_to_answer(),
            )

    def sample(self, chance: RandomSource) -> Value:
        return tuple([1 + chance(self.sides) for _ in range(self.count)])

    def limits(self) -> dict[str, object]:
        faces = {"faces": list(self.faces)} if self.faces else {}
        return {"count": self.count, "max": self.max, "sides": self.sides, **faces}

    def answer_keys(self) -> AnswerKeys:
        return AnswerKeys(tuple(dict.fromkeys(self._labels())), self.count, self.max, repeats=True)

    def value_of(self, keys: Sequence[str]) -> Value:
        """A symbol that is on several sides stands for the first of them."""
        labels = self._labels()
        self._refuse_other_keys(keys, labels)
        return tuple(labels.index(key) + 1 for key in keys)

    def how_to_answer(self) -> str:
        dice = "die shows" if self.count == 1 else f"{self.count} dice show"
        return f"what the {dice}, like {self._example()}"

    def parts(self, text: str) -> list[str]:
        words = _words(text)
        if len(words) == 1 and words[0].isdecimal():
            _refuse_possible_sum(words[0])
            return list(words[0])
        return words

    def asks_the_same(self, other: Prompt) -> bool:
        # Two dice are a plain throw for one prompt, and one die with an extra for another.
        return (
            super().asks_the_same(other)
            and isinstance(other, Dice)
            and (self.count, self.sides) == (other.count, other.sides)
        )

    def spell(self, value: Value) -> str:
        if self.faces and isinstance(value, tuple):
            return " ".join(self.faces[int(side) - 1] for side in value)
        return super().spell(value)

    def _usual_text(self) -> str:
        return f"{self.who}, throw {dice_count(self.count)}"

    def _labels(self) -> tuple[str, ...]:
        """What each side shows."""
        return self.faces or tuple(str(side) for side in range(1, self.sides + 1))

    def _example(self) -> str:
        return self.spell(tuple((2 + index) % self.sides + 1 for index in range(self.count)))

    def _could_be_sum(self, number: int) -> bool:
        return self.count > 1 and self.count <= number <= self.max * self.sides

    def _read_digits(self, digits: str) -> tuple[int, ...]:
        sides = tuple(map(int, digits))
        if len(sides) != 2:
            return sides
        number = int(digits)
        if self.count <= 2 <= self.max:
            _refuse_possible_sum(digits)
        are_faces = self.count <= 2 and all(1 <= side <= self.sides for side in sides)
        return (number,) if not are_faces and sides[0] and self._could_be_sum(number) else sides

    def _read_symbols(self, word: str) -> list[int]:
        """The sides for one symbol's name, or for a run of initials such as `hhf`."""
        try:
            symbols = [match_option(word, self.faces)]
        except Unreadable as unknown:
            try:
                symbols = [match_option(letter, self.faces) for letter in word]
            except Refused:
                raise unknown from None
        return [self.faces.index(symbol) + 1 for symbol in symbols]
