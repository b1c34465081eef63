"""The choices and the quick rule, for people who do not type."""

from companion.api import Choice, Command, Prompt
from companion.engine.offers import Offer, Offers, Option, OptionGroup
from companion.games.ideas.analysis.duration import lengths
from companion.games.ideas.commands import commands
from companion.games.ideas.state import IdeasState

_OPTIONS = {
    "submit": Option("Submit it now", ("submit",), "submit"),
    "develop": Option("Develop it first", ("develop",), "develop"),
    "again": Option("Throw again", ("again",)),
    "keep": Option("Keep it", ("keep",)),
}


def _commands(state: IdeasState) -> tuple[Offer, ...]:
    if not any(spec.offered for spec in commands(state)):
        return ()
    question = f"Make this a quick game? {lengths(state.settings, len(state.names))}"
    return (Offer("Quick game", Command("quick", {}), question=question),)


def _answers(state: IdeasState, prompt: Prompt) -> tuple[OptionGroup, ...]:
    if not isinstance(prompt, Choice):
        return ()
    return (OptionGroup("", tuple(_OPTIONS[key] for key in prompt.options)),)


OFFERS = Offers(_commands, _answers)
