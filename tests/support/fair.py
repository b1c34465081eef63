"""A small game that needs all that Speed Champions does not.

Everybody chooses in secret and at once; then come a bag, symbol dice, a bot and the other prompts.
"""

from dataclasses import dataclass, replace

from companion.api import (
    Board,
    Choice,
    Command,
    CommandSpec,
    Dice,
    Draw,
    Event,
    Game,
    Number,
    NumberArg,
    OptionArg,
    Outcome,
    Pick,
    Row,
    Seats,
    Settings,
)
from companion.engine.events import EventText
from companion.engine.prompts import Title

ATTACK = ("hit", "hit", "hit", "crit", "focus", "focus", "blank", "blank")


class FairSettings(Settings):
    rounds: int = 2


@dataclass(frozen=True)
class Fair:
    names: tuple
    rounds: int
    answers: tuple = ()
    bonus: tuple = ()


@dataclass
class Answered(Event):
    who: str
    value: object
    hidden: bool

    @property
    def only_for(self):
        return self.who if self.hidden else None


def _stages(fair):
    first = fair.names[0]
    for number in range(fair.rounds):

        def asked(kind, who, topic, number=number, **details):
            return kind(who=who, topic=f"{topic} {number}", text=topic, short=topic, **details)

        yield [asked(Choice, n, "hand", options=("left", "right"), secret=True) for n in fair.names]
        yield [asked(Dice, "Bot", "bot", count=1, max=1, bot=True)]
        yield [asked(Draw, first, "bag", bag=("1", "1", "2", "3"), count=2)]
        yield [asked(Dice, first, "attack", count=3, max=3, sides=8, faces=ATTACK)]
        yield [asked(Pick, first, "spend", options=("focus", "lock"), min=0, max=2)]
        yield [asked(Number, first, "range", min=1, max=3, default="2")]
        yield [asked(Title, first, "title")]


def prompts(fair):
    done = {(answer.who, answer.topic) for answer in fair.answers}
    for stage in _stages(fair):
        if waiting := tuple(p for p in stage if (p.who, p.topic) not in done):
            return waiting
    return ()


def commands(fair):
    form = (OptionArg("who", fair.names), NumberArg("points", 1, 5))
    return (CommandSpec("bonus", "Give points.", (form,), "bonus A 1"),) if prompts(fair) else ()


def advance(fair, move):
    if isinstance(move, Command):
        return replace(fair, bonus=(*fair.bonus, *[move.args["who"]] * move.args["points"])), ()
    event = Answered(move.who, move.value, hidden=move.topic.startswith("hand"))
    return replace(fair, answers=(*fair.answers, move)), (event,)


def board(fair):
    return Board([Row(n, {"bonus": fair.bonus.count(n)}) for n in fair.names], "a fair", "open")


FAIR = Game(
    key="fair",
    title="The Fair",
    rules_version=1,
    seats=Seats("player", 1, 4, ("A", "B"), ""),
    settings=FairSettings,
    setup=(),
    rematch_offer="Again?",
    start=lambda settings, names: (Fair(names, settings.rounds), ()),
    prompts=prompts,
    commands=commands,
    advance=advance,
    board=board,
    outcome=lambda fair: (
        None if prompts(fair) else Outcome((fair.names,), "shared", "All win.", {})
    ),
    say=lambda event: EventText(f"{event.who} gave {event.value}.", "Given", headline=True),
    figures=lambda fair: {},
    explain=lambda settings: ("Answer everything.",),
)
