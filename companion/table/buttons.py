"""What each of a tray's three buttons means at any moment."""

from typing import Literal, NamedTuple

from companion.engine.prompts import Prompt
from companion.table.situation import Situation
from companion.table.wheel import Turning, stops

BUTTONS = ("left", "middle", "right", "hold")


class Intent(NamedTuple):
    kind: Literal["key", "answer", "fix"]
    text: str


class Meaning(NamedTuple):
    label: str = ""
    effect: Turning | Intent | None = None


class Layout(NamedTuple):
    entry: str
    left: Meaning
    middle: Meaning
    right: Meaning

    def pressed(self, button: str) -> Turning | Intent | None:
        if button == "right" and self.right.label == _HOLD:
            return None
        return {"left": self.left, "middle": self.middle}.get(button, self.right).effect


_HOLD = "Hold"
"""The label of what a child must not set off by mashing."""
_TO_MENU = Meaning("Menu", Turning("menu", at=0))


def layout(now: Situation) -> Layout:
    turning, prompts = now.turning, now.match.prompts
    if now.proposed:
        return Layout("", _key("No", "no"), Meaning(), _key("Yes", "yes"))
    if turning.page == "menu":
        return _menu(now)
    if turning.page == "fix" and (last := _last_answered(now)):
        return _answering(turning, last, Meaning())
    if not prompts:
        return Layout(
            f"Hold to {'go on' if now.occasion else 'rematch'}",
            _TO_MENU,
            Meaning(),
            _key(_HOLD, "rematch"),
        )
    specs = now.match.game.commands(now.match.head.state)
    declarations = [_key(s.name.capitalize(), "action") for s in specs if s.declares and s.offered]
    look = [_key("Look", "enter")] * bool(prompts[0].private)
    return _answering(turning, prompts[0], next(iter(look + declarations), Meaning()))


def _key(label: str, key: str) -> Meaning:
    return Meaning(label, Intent("key", key))


def _last_answered(now: Situation) -> Prompt | None:
    step = now.match.head.last_answer()
    return step.prompt if step else None


def _answering(turning: Turning, prompt: Prompt, shortcut: Meaning) -> Layout:
    """Until the wheel is turned, the right button is the `shortcut`."""
    page, taken, at = turning
    is_fix = page == "fix"
    found = stops(prompt.answer_keys(), taken, None if is_fix else prompt.default)
    if at is None and prompt.default is None:
        label = "Dice" if prompt.kind == "dice" else "Pick"
        return Layout("", _TO_MENU, Meaning(label, turning._replace(at=0)), shortcut)
    back = Turning(page, taken[:-1], 0) if taken else Turning()
    left = _TO_MENU if at is None else Meaning("Back", back)
    if not found:
        return Layout("Use the keyboard", left, Meaning(), Meaning())
    stop = found[at or 0]
    onward = Meaning("Next", turning._replace(at=((at or 0) + 1) % len(found)))
    taking: Turning | Intent = Turning(page, (*taken, stop.label), 0)
    if stop.line is not None:
        taking = Intent("fix" if is_fix else "answer", stop.line)
    entry = " ".join([*["Fix:"] * is_fix, *taken, f"[{stop.label}]"])
    return Layout(entry, left, onward if len(found) > 1 else Meaning(), Meaning("OK", taking))


def _menu(now: Situation) -> Layout:
    match = now.match
    can_fix = _last_answered(now) is not None
    can_roll = any(prompt.by_chance for prompt in match.prompts[:1])
    entries = [
        ("Undo", _key(_HOLD, "undo"), match.timeline.before),
        ("Redo", _key(_HOLD, "redo"), match.timeline.undone),
        ("Fix the last", Meaning("OK", Turning("fix", at=0)), can_fix),
        ("Wrong player", _key(_HOLD, "other"), can_fix and match.game.early_prompts),
        ("Say it again", _key("OK", "repeat"), True),
        ("Throw for me", _key(_HOLD, "auto"), can_roll),
    ]
    offered = [(label, meaning) for label, meaning, is_offered in entries if is_offered]
    at = now.turning.at or 0
    onward = Meaning("Next", Turning("menu", at=(at + 1) % len(offered)))
    return Layout(f"[{offered[at][0]}]", Meaning("Back", Turning()), onward, offered[at][1])
