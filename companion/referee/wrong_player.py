"""Correcting an answer that was counted for the wrong player."""

from dataclasses import replace

from companion.engine.errors import Illegal, Refused
from companion.engine.moves import Answer, Command
from companion.engine.prompts import Prompt
from companion.referee.history import Step
from companion.referee.phrases import describe
from companion.referee.replay import Correction, question_of, replay


def reassign(head: Step, name: str | None) -> Correction:
    """Give the last answer to another player who is asked about the same topic.

    If that player has answered already, the two went in the wrong order, and are exchanged.
    """
    last = head.last_answer()
    if last is None:
        raise Illegal("Nobody has thrown yet.", "no_throw_to_give")
    owners = _new_owners(last, name)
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


def _new_owners(last: Step, name: str | None) -> dict[int, str]:
    """Who really gave the last answer, and any that it is exchanged with, by move number."""
    asked = last.prompt
    assert asked is not None
    assert last.previous is not None
    if asked.secret:
        raise Illegal("A hidden choice cannot be anybody else's.", "cannot_give_throw")
    if name == asked.who:
        raise Illegal(
            f"The last throw is {name}'s already: name who really threw it.", "same_player"
        )

    def is_rival(prompt: Prompt) -> bool:
        return (
            prompt.topic == asked.topic and prompt.who != asked.who and name in (None, prompt.who)
        )

    for waiting in filter(is_rival, last.game.answerable(last.previous.state)):
        return {last.number: waiting.who}
    for earlier in last.backwards():
        if earlier.previous and (prompt := earlier.prompt) and is_rival(prompt):
            open_then = last.game.answerable(earlier.previous.state)
            if question_of(last) in [(other.who, other.topic) for other in open_then]:
                return {last.number: prompt.who, earlier.number: asked.who}
    raise Illegal("That throw cannot be anybody else's.", "cannot_give_throw")


def _is_declaration(step: Step) -> bool:
    if not (step.previous and isinstance(step.move, Command)):
        return False
    specs = step.game.commands(step.previous.state)
    return any(spec.declares and spec.name == step.move.name for spec in specs)
