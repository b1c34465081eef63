"""The table as it is spoken, and as smart dice flash it."""

from collections.abc import Callable, Iterator

from adapters.device import Cue
from adapters.outputs.voice import Sentence, Voice
from companion.table.reports import Announcement, Message, Refusal, Report

_CHANGES = ("undo", "redo", "correction")
_WORTH_SAYING = ("device", "info", "auto", "hint", "question", "heat")


class Narrator:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._last: list[Sentence] = []

    def show(self, report: Report) -> None:
        sentences = [sentence for message in report.messages for sentence in _spoken(message)]
        if any(getattr(message, "topic", "") == "repeat" for message in report.messages):
            last = report.view.last_move
            again = self._last or (list(_spoken(last)) if last else [])
            sentences = [sentence._replace(can_go_stale=True) for sentence in again]
        elif not all(sentence.can_go_stale for sentence in sentences):
            self._last = list(sentences)
        elif not sentences and not any(isinstance(m, Announcement) for m in report.messages):
            return
        prompt = report.view.prompt
        if report.is_reply and (asked := report.question or (prompt.text if prompt else "")):
            sentences.append(Sentence(asked, can_go_stale=True))
        self._voice.say(sentences, moved_on=report.is_reply)


class Flasher:
    def __init__(self, flash: Callable[[Cue], None]) -> None:
        self._flash = flash

    def show(self, report: Report) -> None:
        for message in report.messages:
            for saying in message.sayings if isinstance(message, Announcement) else ():
                if saying.cue:
                    self._flash(saying.cue)


def _spoken(message: Message) -> Iterator[Sentence]:
    """A hidden hand is never said aloud."""
    if isinstance(message, Announcement):
        for saying in message.sayings:
            yield Sentence(saying.text, can_go_stale=not saying.headline and saying.tone == "plain")
    elif isinstance(message, Refusal):
        yield Sentence(message.text, can_go_stale=not message.unsaved)
    elif message.topic in _CHANGES + _WORTH_SAYING:
        yield Sentence(message.text, can_go_stale=message.topic not in _CHANGES)
        yield from (Sentence(detail, can_go_stale=True) for detail in message.details)
