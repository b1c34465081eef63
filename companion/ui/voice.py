"""The table as it is spoken aloud."""

from collections.abc import Iterator

from adapters.outputs.voice import Sentence, Voice
from companion.app.tables.views import Report
from companion.referee.messages import (
    HISTORY_TOPICS,
    NEWS_TOPICS,
    Announcement,
    Message,
    Notice,
    Refusal,
)
from companion.ui.text.reports import GameReport, game_report


class Narrator:
    """Has a voice say each move, and then what is asked next."""

    def __init__(self, voice: Voice, *, is_interactive: bool) -> None:
        self._voice = voice
        self._is_interactive = is_interactive
        self._last: list[Sentence] = []

    def show(self, report: Report) -> None:
        if worded := game_report(report, is_interactive=self._is_interactive):
            self._say(worded)

    def _say(self, report: GameReport) -> None:
        messages = report.messages
        moves = [one for one in messages if isinstance(one, Announcement)]
        sentences = [sentence for message in messages for sentence in _spoken(message)]
        if any(isinstance(message, Notice) and message.topic == "repeat" for message in messages):
            last = report.view.last_move
            again = self._last or (list(_spoken(last)) if last else [])
            sentences = [sentence._replace(can_go_stale=True) for sentence in again]
        elif not all(sentence.can_go_stale for sentence in sentences):
            self._last = list(sentences)
        elif not sentences and not moves:
            return
        names_the_winner = any(text.cue == "win" for move in moves for text in move.texts)
        if report.view.outcome and moves and not names_the_winner:
            sentences.append(Sentence(report.view.outcome.summary, can_go_stale=False))
        if report.view.series and moves:
            sentences.append(Sentence(report.view.series.text, can_go_stale=False))
        prompt = report.view.prompt
        asked = report.question or (prompt.text_with_tip if prompt else "")
        if report.is_reply and asked:
            sentences.append(Sentence(asked, can_go_stale=True))
        self._voice.say(sentences, moved_on=report.is_reply)


def _spoken(message: Message) -> Iterator[Sentence]:
    """A hidden hand is never said aloud."""
    if isinstance(message, Announcement):
        for event_text in message.texts:
            yield Sentence(
                event_text.text, can_go_stale=not event_text.headline and event_text.tone == "plain"
            )
    elif isinstance(message, Refusal):
        yield Sentence(message.text, can_go_stale=not message.unsaved)
    elif message.topic in (*NEWS_TOPICS, "hint"):
        yield Sentence(message.text, can_go_stale=message.topic not in HISTORY_TOPICS)
        yield from (Sentence(detail, can_go_stale=True) for detail in message.details)
