"""Changes that are made only after somebody has agreed to what they would do."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import Illegal


class Consequence(NamedTuple):
    """Something that a change would do, and that may not be wanted."""

    text: str
    always_needs_yes: bool = True
    """If false and there is nobody to ask, the text is shown and the change goes ahead."""
    changes_a_result: bool = False


class NeedsYes(Illegal):
    """A change was not made. To make it, ask again with these `consequences` as agreed."""

    default_code = "needs_yes"

    def __init__(self, heading: str, consequences: Sequence[Consequence]) -> None:
        super().__init__("Nothing has changed.")
        self.heading = heading
        self.consequences = tuple(consequences)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(one.text for one in self.consequences)


def check_agreed(heading: str, consequences: Sequence[Consequence], agreed: Sequence[str]) -> None:
    """A yes holds only for the sentences that were shown, which are in `agreed`."""
    if any(one.text not in agreed for one in consequences):
        raise NeedsYes(heading, consequences)
