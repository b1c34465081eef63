"""Correcting an answer that was counted for the wrong player."""

from contextlib import suppress
from dataclasses import replace

from companion.engine.errors import Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.referee.corrections import step_to_fix
from companion.referee.history import Step
from companion.referee.phrases import describe
from companion.referee.replay import Correction, question_of, replay


def possible_owners(head: Step, number: int) -> list[str]:
    """The other players whom the answer in move `number` can be given to."""
    topic, names = getattr(head.rewound(number).move, "topic", None), []
    answers = [step.move for step in head.since(0) if isinstance(step.move, Answer)]
    asked: tuple[Answer | Prompt, ...] = (*answers, *head.game.answerable(head.state))
    for name in dict.fromkeys(one.who for one in asked if one.topic == topic):
        with suppress(Refused):
            _new_owners(head, head.rewound(number), name)
            names.append(name)
    return names


def reassign(head: Step, name: str | None, number: int | None = None) -> Correction:
    """Give the last answer, or move `number`, to another player who is asked about the same topic.

    If that player has answered too, the two went in the wrong order, and are exchanged.
    """
    wrong = head.last_answer() if number is None else step_to_fix(head, number)
    if wrong is None or wrong.prompt is None:
        raise Illegal("Nobody has thrown yet.", "no_throw_to_give")
    owners = _new_owners(head, wrong, name)
    last = head.rewound(max(owners))
    # What was declared for a throw was not its first player's doing either.
    declarations = {number - 1 for number in owners if _is_declaration(head.rewound(number - 1))}
    step = start = head.rewound(min(owners.keys() | declarations) - 1)
    changes = []
    for old in last.since(start.number):
        move = old.move
        if move is None or old.number in declarations:
            continue
        if isinstance(move, Answer) and old.number in owners:
            move = replace(move, who=owners[old.number])
            changes.append(f"{describe(old, whose=False)} was {move.who}'s throw")
        try:
            step = step.then(move, old.source, old.at)
        except Refused:
            whom = owners.get(old.number, "the exchange")
            raise Illegal(f"{describe(old)} does not fit {whom}.", "cannot_give_throw") from None
    label = " and ".join(reversed(changes))
    return Correction(label, start.number, *replay(step, head.since(last.number)))


def _new_owners(head: Step, wrong: Step, name: str | None) -> dict[int, str]:
    """Who really gave an answer, and any that it is exchanged with, by move number."""
    asked = wrong.prompt
    assert asked is not None
    assert wrong.previous is not None
    if asked.secret:
        raise Illegal("A hidden choice cannot be anybody else's.", "cannot_give_throw")
    if name == asked.who:
        raise Illegal(f"That throw is {name}'s already: name who really threw it.", "same_player")

    def is_rival(prompt: Prompt) -> bool:
        return (
            prompt.topic == asked.topic and prompt.who != asked.who and name in (None, prompt.who)
        )

    for waiting in filter(is_rival, head.game.answerable(wrong.previous.state)):
        for later in head.since(wrong.number):
            if question_of(later) == (waiting.who, waiting.topic):
                return {wrong.number: waiting.who, later.number: asked.who}
        return {wrong.number: waiting.who}
    for earlier in wrong.backwards():
        if earlier.previous and (prompt := earlier.prompt) and is_rival(prompt):
            open_then = head.game.answerable(earlier.previous.state)
            if question_of(wrong) in [(other.who, other.topic) for other in open_then]:
                return {wrong.number: prompt.who, earlier.number: asked.who}
    raise Illegal("That throw cannot be anybody else's.", "cannot_give_throw")


def _is_declaration(step: Step) -> bool:
    if not (step.previous and isinstance(step.move, Command)):
        return False
    specs = step.game.commands(step.previous.state)
    return any(spec.declares and spec.name == step.move.name for spec in specs)
