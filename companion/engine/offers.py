"""A game's commands and choices as lists to choose from, for people who do not type."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.commands import CommandSpec, NumberArg, OptionArg, TextArg
from companion.engine.moves import Arguments, Command
from companion.engine.prompts import Prompt


class Option(NamedTuple):
    """One thing that can be chosen."""

    label: str
    value: tuple[str, ...] | Arguments
    """The keys that it adds to an answer, or the arguments that it adds to a command."""
    symbol: str = ""
    """The id of a symbol in the game's `art.svg`."""
    is_rare: bool = False
    """It is shown only to those who ask for more."""
    is_usual: bool = False
    """It is chosen from the start."""
    numbers: Mapping[str, int] = {}
    """What the offer's numbers are set to when it is chosen, by their keys."""


class OptionGroup(NamedTuple):
    """One question of an answer or a command: `least` to `most` of these options."""

    title: str
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1


OfferPart = OptionGroup | NumberArg | TextArg


class Offer(NamedTuple):
    """A command that can be given now, and what has still to be chosen for it."""

    label: str
    command: Command
    """With the arguments that are settled already."""
    parts: tuple[OfferPart, ...] = ()
    about: str = ""
    """The piece that it is about, if any."""
    symbol: str = ""
    is_rare: bool = False
    question: str = ""
    """If it has no parts, it is given only after a yes to this."""


class Offers(NamedTuple):
    """What a game offers in a state."""

    commands: Callable[[Any], tuple[Offer, ...]]
    answers: Callable[[Any, Prompt], tuple[OptionGroup, ...]] = lambda state, prompt: ()
    """The parts of the answer to a choice. Without any, its keys are offered as they are."""


def with_choices(settled: Arguments, chosen: Sequence[Arguments]) -> Arguments:
    """An offer's arguments. One that is chosen several times gets the keys that `all_of` reads."""
    args, given = dict(settled), [pair for arguments in chosen for pair in arguments.items()]
    for index, (key, value) in enumerate(given):
        earlier = sum(other == key for other, _ in given[:index])
        args[f"{key} {earlier + 1}" if earlier else key] = value
    return args


def plain_offer(spec: CommandSpec) -> Offer:
    """The command in its simplest form, for a game that has no offers of its own."""
    parts = tuple(
        _options_of(part) if isinstance(part, OptionArg) else part
        for part in spec.forms[0]
        if not isinstance(part, str)
    )
    label = spec.name.replace("-", " ").capitalize()
    return Offer(label, Command(spec.name, {}), parts, question=spec.help)


def _options_of(arg: OptionArg) -> OptionGroup:
    labels = {alias.option: alias.label for alias in arg.aliases}
    options = (
        Option(labels.get(option, option), {arg.key: option}, is_usual=option == arg.default)
        for option in arg.options
    )
    return OptionGroup(arg.key.capitalize(), tuple(options))
