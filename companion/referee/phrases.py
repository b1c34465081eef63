"""Moves and their consequences in words, for any game."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.events import Event, EventText
from companion.engine.game import AnyGame
from companion.engine.moves import Answer, Command
from companion.referee.history import Step


def in_words(game: AnyGame, events: Sequence[Event]) -> tuple[tuple[Event, EventText], ...]:
    """The events that everybody may learn of."""
    return tuple((event, game.words_for(event)) for event in events if event.only_for is None)


def spell_command(command: Command) -> str:
    return " ".join([command.name, *map(str, command.args.values())])


def describe(step: Step, *, whose: bool = True) -> str:
    """A move as everybody may see it: "Camaro's 6 6 6", "nitro Camaro"."""
    if isinstance(step.move, Command):
        return spell_command(step.move)
    if isinstance(step.move, Answer) and (prompt := step.prompt):
        value = f"hidden {prompt.kind}" if prompt.secret else prompt.spell(step.move.value)
        return f"{step.move.who}'s {value}" if whose else value
    return "the start"


def describe_all(steps: Sequence[Step], *, whose: bool = True) -> str:
    """The answers of one line, with each player named once: "Red's 3 5"."""
    words, speaker = list[str](), None
    for step in steps:
        who = step.move.who if isinstance(step.move, Answer) else None
        if words and who != speaker:
            words.append("and")
        words.append(describe(step, whose=whose and who != speaker))
        speaker = who
    return " ".join(words)


def announced_text(step: Step) -> str:
    """The sentence that a move was announced with."""
    texts = [event_text for _, event_text in in_words(step.game, step.events)]
    return " ".join(event_text.text for event_text in [s for s in texts if s.headline] or texts)


def numbered(step: Step) -> str:
    prompt = step.prompt
    if prompt is None:
        return f"{step.number}. {announced_text(step) or describe(step)}"
    topic = f"{prompt.topic}: " if prompt.topic else ""
    return f"{step.number}. {topic}{describe(step)} - {announced_text(step)}".rstrip(" -")


def changed_result(before: Step, after: Step, prefix: str = "") -> str:
    """How a correction changes the game's end, or "". `prefix` goes before a new result."""
    old, new = (step.game.outcome(step.state) for step in (before, after))
    if new and not (old and old.summary == new.summary):
        return prefix + new.summary
    return "The game is then no longer over." if old and not new else ""


def repositioning(before: Step, after: Step) -> tuple[str, ...]:
    """Where to put each piece that stands elsewhere after an undo or a correction."""
    old, new = (step.game.board(step.state).rows for step in (before, after))
    if names := after.game.current_names:
        renamed = dict(zip(names(before.state), names(after.state), strict=True))
        old = [replace(row, name=renamed.get(row.name, row.name)) for row in old]
    was = {row.name: row.position for row in old}
    if len(old) == len(new) and all(
        a.position == b.position for a, b in zip(old, new, strict=True)
    ):
        return ()  # At most a name has changed.
    gone = [row for row in old if not row.retired and row.name not in [kept.name for kept in new]]
    moved = [row for row in new if row.where and row.position != was.get(row.name)]
    return (
        *(f"Take {row.name} off the board." for row in gone),
        *(f"Put {row.name} {row.where}." for row in moved),
    )
