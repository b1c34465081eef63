"""What a device's throw or key means."""

from collections.abc import Callable

from adapters.device import KeyPress, Throw
from companion.engine.dice import Dice
from companion.engine.errors import Unreadable
from companion.engine.moves import Answer
from companion.engine.text import listed, quoted, short_line
from companion.store.rows import Origin
from companion.table import actions, answers, buttons, pages, rolling
from companion.table.reading import INSIST
from companion.table.reports import Message, Notice
from companion.table.situation import Proposal, Situation
from companion.table.vocabulary import CHANGES, change, confirm, fix_last
from companion.table.wheel import Turning


def submit(now: Situation, signal: Throw | KeyPress, provenance: Origin) -> list[Message]:
    if isinstance(signal, KeyPress):
        return _key(now, signal.key, provenance)
    faces = signal.faces
    if now.proposed and now.proposed.by_dice and signal.is_sensed:
        if signal.is_doubtful:
            text = "Was that a roll? Take the dice out, then roll one for yes or two for no."
            return [Notice("device", text, short="Roll again")]
        return confirm(now, now.proposed, "yes" if len(faces) == 1 else "no", provenance)
    stands_for_a_choice = answers.open_prompts(now.match)[0].implied_answer
    if signal.is_doubtful and not isinstance(faces, str):
        if not stands_for_a_choice:
            answers.thrown(now.match, faces)  # What would be refused is not worth a question.
        now.proposed = _doubt(now, signal, provenance)
        return [Notice("question", now.proposed.reminder)]
    if stands_for_a_choice:
        line = faces if isinstance(faces, str) else " ".join(map(str, faces))
        return _as_if_typed(now, line, provenance)
    answer = answers.thrown(now.match, faces)
    prompt = now.match.game.check(now.match.head.state, answer)
    if signal.is_sensed and isinstance(prompt, Dice) and len(faces) > prompt.count:
        now.proposed = _extra_die(now, prompt, answer, provenance)
        return [Notice("question", now.proposed.reminder)]
    return actions.play(now.match, answer, provenance)


def _doubt(now: Situation, throw: Throw, provenance: Origin) -> Proposal:
    question = f"Is that {listed(throw.faces)}?"
    return Proposal(
        f"{question} Type yes or the right faces, or throw again",
        short_line(" ".join(map(str, throw.faces)), "?"),
        question,
        "that throw is not counted",
        lambda confirmation: submit(now, throw._replace(is_doubtful=False), provenance),
        yields_to_a_throw=True,
    )


def _extra_die(now: Situation, prompt: Dice, answer: Answer, provenance: Origin) -> Proposal:
    specs = now.match.game.commands(now.match.head.state)
    what = next((spec.name for spec in specs if spec.declares), "extra die")
    return Proposal(
        f"Is that {prompt.who}'s {what}? Roll one die for yes or two for no, or type it",
        short_line(what.capitalize(), "? 1=yes"),
        f"That is a die too many for a plain throw: {prompt.spell(answer.value)}.",
        "that throw is not counted",
        lambda confirmation: actions.play(now.match, answer, provenance),
        by_dice=True,
    )


def _button(now: Situation, button: str, provenance: Origin) -> list[Message]:
    effect = buttons.layout(now).pressed(button)
    if not isinstance(effect, buttons.Intent):
        now.turning = effect or now.turning
        return []
    now.turning = Turning()
    act: Callable[[Situation, str, Origin], list[Message]]
    act = {"key": _key, "answer": _as_if_typed, "fix": fix_last}[effect.kind]
    return act(now, effect.text, provenance)


def _key(now: Situation, key: str, provenance: Origin) -> list[Message]:
    if key in buttons.BUTTONS:
        return _button(now, key, provenance)
    if key in ("yes", "no") and now.proposed:
        return confirm(now, now.proposed, key, provenance)
    if key == "repeat":
        return [pages.last_move_page(now.match)]
    if key == "action" and now.questioned:
        return _as_if_typed(now, now.questioned + INSIST, provenance)
    if key == "action":
        return actions.play(now.match, answers.action_command(now.match), provenance)
    if key == "enter" or (key.isascii() and key.isdecimal()):
        prompt, digits = answers.open_prompts(now.match)[0], key.removeprefix("enter")
        if prompt.private and not digits:
            return [pages.private_page(now.match, "")]
        return _as_if_typed(now, answers.keyed(prompt, digits), provenance)
    if key == "auto":
        return rolling.auto(now, "", provenance)
    if key in CHANGES:
        return change(now, key, provenance)
    raise Unreadable(f"The tray's key {quoted(key)} means nothing here: type help.")


def _as_if_typed(now: Situation, line: str, provenance: Origin) -> list[Message]:
    with now.questioning(line):
        head = answers.typed(now.match, line, provenance.source)
    return actions.extend(now.match, head, provenance)
