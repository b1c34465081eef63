"""Noticing when two people report the same thing."""

from collections import deque
from datetime import UTC, datetime
from itertools import islice

from companion.engine.moves import Answer, Command, Move
from companion.referee.history import Step

_JUST_NOW_SECONDS = 60
_MOVES_LOOKED_AT = 60


class RepeatedReports:
    """Remembers which phone made each recent move at one table."""

    def __init__(self) -> None:
        self._senders: deque[tuple[Move, str]] = deque(maxlen=_MOVES_LOOKED_AT)

    def note(self, move: Move, phone: str) -> None:
        self._senders.append((move, phone))

    def earlier_report(self, head: Step, move: Move, phone: str, unseen: int) -> Step | None:
        """The last move like `move`, if the sender may be repeating it without knowing.

        That is so if it is among the last `unseen` moves, which the phone had not yet shown. It is
        also so if somebody else made it, just now or in this same round.
        """
        for index, step in enumerate(islice(head.backwards(), _MOVES_LOOKED_AT)):
            if step.move and _is_alike(step.move, move):
                if index < unseen:
                    return step
                if not self._was_sent_by(phone, step.move) and _is_recent(step, head):
                    return step
                return None
        return None

    def _was_sent_by(self, phone: str, move: Move) -> bool:
        return any(sent is move and sender == phone for sent, sender in self._senders)


def _is_alike(earlier: Move, move: Move) -> bool:
    """Numbers are not compared: two people can count the same damage differently."""
    if isinstance(earlier, Command) and isinstance(move, Command):
        one, other = _words_in(earlier), _words_in(move)
        return earlier.name == move.name and (one <= other or other <= one)
    if isinstance(earlier, Answer) and isinstance(move, Answer):
        return (earlier.who, earlier.value) == (move.who, move.value)
    return False


def _words_in(command: Command) -> set[str]:
    return {value for value in command.args.values() if isinstance(value, str)}


def _is_recent(step: Step, head: Step) -> bool:
    if (datetime.now(UTC) - datetime.fromisoformat(step.at)).total_seconds() < _JUST_NOW_SECONDS:
        return True
    then, now = (head.game.board(one.state).progress for one in (step, head))
    return isinstance(step.move, Command) and then == now
