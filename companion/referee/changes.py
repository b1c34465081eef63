"""Saving each kind of change to a game, and the messages that tell of it."""

from collections.abc import Sequence

from companion.engine.errors import Illegal
from companion.engine.text import counted
from companion.referee.actions import WantedMove
from companion.referee.history import Timeline
from companion.referee.match import Match
from companion.referee.messages import Announcement, Message, Notice, Topic, announce
from companion.referee.phrases import (
    announced_text,
    changed_result,
    describe,
    describe_all,
    in_words,
    numbered,
    repositioning,
)
from companion.referee.playing import after_moves, check_is_over
from companion.referee.replay import Correction, reused
from companion.store.rows import Origin

_LONGEST_LIST = 4


def opening(match: Match) -> list[Message]:
    if match.head.number == 0:
        forecast = match.game.forecast(match.head.state)
        started = Announcement(in_words(match.game, match.opening_events))
        return [started, Notice("info", forecast, code="forecast")] if forecast else [started]
    moves = counted(match.head.number, "move")
    text = f"Game {match.id} carries on after {moves}."
    if match.has_other_code:
        text += f" The code of {match.game.title} has changed since. Those moves still fit"
        text += ", but check the board."
    return [Notice("info", text, code="carries_on")]


def play(match: Match, moves: Sequence[WantedMove], origin: Origin) -> list[Message]:
    if not moves:
        raise Illegal("That is no move.", "no_move")
    head = after_moves(match, match.head, moves, origin.source)
    steps = head.since(match.head.number)
    match.extend(head, origin)
    return list(map(announce, steps))


def undo(match: Match, origin: Origin) -> list[Message]:
    was = match.timeline
    match.undo(origin)
    where = repositioning(was.head, match.head)
    return [_about_last_change("undo", "Took back", was, where)]


def redo(match: Match, origin: Origin) -> list[Message]:
    was = match.head
    match.redo(origin)
    where = repositioning(was, match.head)
    return [_about_last_change("redo", "Put back", match.timeline, where)]


def correct(match: Match, correction: Correction, origin: Origin) -> list[Message]:
    was = match.head
    consequences = _consequences(match, correction, "Set aside")
    match.correct(correction, origin)
    where = repositioning(was, match.head) or ("Nothing on the table has to move.",)
    text, code = f"Corrected: {correction.label}.", _code_of(correction)
    number = correction.keep + 1
    plain_text = "" if was.rewound(number).is_by_chance else f"Corrected move {number}."
    return [Notice("correction", text, where + consequences, code=code, plain_text=plain_text)]


def reuse(match: Match, origin: Origin) -> list[Message]:
    was, head = match.head, reused(match.timeline)
    match.extend(head, origin)
    played = counted(head.number - was.number, "move")
    return [Notice("correction", f"Played {played} again.", repositioning(was, head))]


def preview(match: Match, correction: Correction) -> Notice:
    details = _consequences(match, correction, "Would be set aside")
    if not correction.set_aside:
        details = ("Every later move still fits.", *details)
    return Notice("info", f"With this fix, {correction.label}.", details, code=_code_of(correction))


def rematch(match: Match) -> Match:
    check_is_over(match)
    names = match.game.seats.rotated(match.names)
    # Derived from the last seed, so that --seed repeats a whole evening.
    seed = match.dice_for(match.head)(2**53)
    successor = Match.begin(match.log, match.game, match.settings_for_a_rematch(), names, seed)
    match.close()
    return successor


def _about_last_change(
    topic: Topic, verb: str, timeline: Timeline, details: tuple[str, ...]
) -> Notice:
    notice = Notice(topic, f"{verb} {_last_change_in_words(timeline)}", details)
    if timeline.correction:
        return notice._replace(plain_text=f"{verb} the correction.")
    step = timeline.last_by_a_person
    if step.is_by_chance:
        return notice
    said = announced_text(step)
    return notice._replace(
        plain_text=f"{verb} this: {said}" if said else f"{verb} the last answer."
    )


def _last_change_in_words(timeline: Timeline) -> str:
    """The move or correction that led to `timeline`, as the end of a sentence."""
    if timeline.correction or timeline.before is None:
        return f"the correction that {timeline.correction}."
    step = timeline.last_by_a_person
    rest = f" and {counted(timeline.automatic, 'automatic move')}" if timeline.automatic else ""
    said = announced_text(step)
    line = step.since(timeline.before.head.number)
    if step.prompt:
        what = describe_all(line)
    else:  # What a command said tells more than its arguments.
        what = describe(step).split()[0] if said else describe(step)
    if len(line) > _LONGEST_LIST:
        what, said = counted(len(line), "move"), ""
    return f"{what}{rest}" + (f" ({said.rstrip('.')})." if said else ".")


def _code_of(correction: Correction) -> str:
    return "moves_set_aside" if correction.set_aside else ""


def _consequences(match: Match, correction: Correction, verb: str) -> tuple[str, ...]:
    result = changed_result(match.head, correction.head, "New result: ")
    lines = [result] if result else []
    if correction.set_aside:
        lines.append(f"{verb}, since they no longer fit:")
        lines += [numbered(step) for step in correction.set_aside]
    return tuple(lines)
