"""What a page is asked before its request is carried out. It then sends the request again."""

from collections.abc import Sequence

from pydantic import BaseModel

from companion.app.records.known_names import likely_slips
from companion.engine.agreement import NeedsYes
from companion.store.log import Log
from companion.ui.text.typed import TypedLine


class Answers(BaseModel):
    """What every request can carry that may lead to a question."""

    agreed: list[str] = []
    """The consequences that have been shown and agreed to."""
    meant: dict[str, str] = {}
    """For each name that has been questioned, the name to use."""

    def names(self, log: Log, typed: Sequence[str], present: Sequence[str] = ()) -> list[str]:
        """The names as they are meant. Raises `LikelySlip` for one not yet asked about."""
        typed = [TypedLine(name).checked_text() for name in typed]
        for name, known in likely_slips(log, typed, present).items():
            if name not in self.meant:
                raise LikelySlip(name, known)
        return [self.meant.get(name, name) for name in typed]


class LikelySlip(Exception):
    """A new name is nearly a known one."""

    def __init__(self, typed: str, known: str) -> None:
        self.typed = typed
        self.known = known


def question_about(error: NeedsYes | LikelySlip) -> dict[str, object]:
    """For `questions.js`. Each button has what it adds to the request's `Answers`."""
    if isinstance(error, NeedsYes):
        yes = {"label": "Yes, go ahead", "agreed": error.texts}
        return {"heading": error.heading, "texts": error.texts, "buttons": [yes]}
    typed, known = error.typed, error.known
    return {
        "heading": f"Do you mean {known}?",
        "texts": [f"Nobody called {typed} has played before."],
        "buttons": [
            {"label": f"Yes, {known}", "meant": {typed: known}},
            {"label": f"No, {typed} is new", "meant": {typed: typed}},
        ],
    }
