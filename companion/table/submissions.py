"""What a device's throw or key means."""

from adapters.device import KeyPress, Throw
from companion.engine.errors import Unreadable
from companion.engine.text import quoted
from companion.store.records import Provenance
from companion.table import actions, answers, pages, rolling
from companion.table.reading import INSIST
from companion.table.reports import Message
from companion.table.situation import Situation
from companion.table.vocabulary import CHANGES, change


def submit(now: Situation, signal: Throw | KeyPress, provenance: Provenance) -> list[Message]:
    if isinstance(signal, KeyPress):
        return _key(now, signal.key, provenance)
    faces = signal.faces
    if answers.open_prompts(now.match)[0].meant_by_a_throw:
        line = faces if isinstance(faces, str) else " ".join(map(str, faces))
        return _as_if_typed(now, line, provenance)
    return actions.play(now.match, answers.thrown(now.match, faces), provenance)


def _key(now: Situation, key: str, provenance: Provenance) -> list[Message]:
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


def _as_if_typed(now: Situation, line: str, provenance: Provenance) -> list[Message]:
    with now.questioning(line):
        head = answers.typed(now.match, line, provenance.source)
    return actions.extend(now.match, head, provenance)
