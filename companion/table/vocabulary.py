"""What a typed line means."""

import re
from functools import partial

from companion.engine.commands import OptionArg
from companion.engine.errors import Illegal, Unreadable
from companion.engine.text import fold
from companion.store.rows import TYPED, Origin, timestamp
from companion.table import actions, answers, corrections, hints, pages, rolling, wrong_player
from companion.table.reading import INSIST, Reader
from companion.table.replay import Correction
from companion.table.reports import Message, Notice
from companion.table.situation import Proposal, Situation
from companion.table.typed import NO, YES, Typed

CHANGES = ("undo", "redo", "other", "rematch")
"""The words that a device's keys can give too."""
_FIX = re.compile(r"(?:last|(\d{1,18})[.:]?) (.+)", re.IGNORECASE)


def interpret(now: Situation, line: Typed, is_repeat: bool) -> list[Message]:
    text = " ".join(line.checked_text().split())
    if (shown := _look_up(now, fold(text))) is not None:
        return shown
    if is_repeat:
        raise Illegal("Too quick, so not counted: wait a moment, then try once more.")
    is_another_answer = fold(text) not in (*YES, *NO, "undo", "redo", "")
    if now.proposed and not (now.proposed.yields_to_a_throw and is_another_answer):
        return confirm(now, now.proposed, fold(text), TYPED)
    if fold(text) == "insist" and not _asks_for_title(now):
        if not now.questioned:
            raise Illegal("Nothing has been questioned, so there is nothing to insist on.")
        text = now.questioned + INSIST
    with now.questioning(text):
        return _act(now, text, line.seen)


def _act(now: Situation, text: str, seen: str | None) -> list[Message]:
    word, _, rest = text.partition(" ")
    word = fold(word)
    if _is_title(now, word, rest):
        return _answer(now, text, seen)
    if word == "look" and any(prompt.private for prompt in now.match.prompts):
        return [pages.private_page(now.match, rest)]
    if word == "fix":
        return _fix(now, rest)
    if word == "reuse" and not rest:
        return actions.reuse(now.match)
    if word == "auto" and not (rest[:1].isdecimal() and word in map(fold, now.match.names)):
        return rolling.auto(now, rest)
    if word == "other" or (word in CHANGES and not rest):
        return change(now, word, TYPED, rest)
    if now.occasion and now.at_terminal and word in ("", *YES) and not now.match.prompts:
        now.goes_on = "after a call"
        return _quit(now)
    if word in YES + NO and now.at_terminal and not now.match.prompts:
        return change(now, "rematch", TYPED) if word in YES else _quit(now)
    if not (text or now.match.prompts) and (page := pages.charts_page(now.match)):
        return [page]
    if commanded := Reader(timestamp()).command(now.match.head, text):
        return actions.extend(now.match, commanded)
    return _answer(now, text, seen)


def change(now: Situation, word: str, provenance: Origin, name: str = "") -> list[Message]:
    match = now.match
    now.rolling_for = ()  # Or the software would at once throw again what was taken back.
    if word == "undo":
        return actions.undo(match, provenance)
    if word == "redo":
        return actions.redo(match, provenance)
    if word == "rematch" and now.occasion and not match.prompts:
        now.goes_on = "at once"
        return _quit(now)
    if word == "rematch":
        now.match = actions.rematch(match)
        return actions.opening(now.match)
    owner = OptionArg("who", match.everybody, numbered=True).read(name) if name else None
    if now.out_of_turn and owner in (None, now.out_of_turn.who):
        return actions.play(match, now.out_of_turn, provenance)
    correction = wrong_player.reassign(match.head, owner)
    # One key must not be enough for the loser to turn a finished game round.
    return _correct(now, correction, provenance, asks=not match.prompts)


def _look_up(now: Situation, word: str) -> list[Message] | None:
    """The words that change nothing, and so work at any time."""
    match word:
        case "help" | "?":
            return [pages.help_page(now.match, now.at_terminal and not now.has_device)]
        case "rules":
            return [pages.rules_page(now.match.game, now.match.settings)]
        case "moves" | "fix":
            return [pages.moves_page(now.match)]
        case "board":
            return [Notice("board", "The board")]
        case "hint" | "odds":
            return [hints.hint(now.match)]
        case "join" if now.invitation:
            return [now.invitation]
        case "repeat":
            return [pages.last_move_page(now.match)]
        case "charts":
            return [pages.charts_page(now.match) or Notice("info", "There is no chart to show.")]
        case "quit" | "exit":
            return _quit(now)
    return None


def _asks_for_title(now: Situation) -> bool:
    return any(prompt.takes_any_words for prompt in now.match.prompts[:1])


def _is_title(now: Situation, word: str, rest: str) -> bool:
    """Where a title is asked for, "Other Worlds" and "Fix It Shop" are titles."""
    if not _asks_for_title(now):
        return False
    if not rest:
        return word not in (*CHANGES, "reuse", "auto")
    if word == "auto":
        return fold(rest) not in (*rolling.EVERYBODY, *rolling.NOBODY, *map(fold, now.match.names))
    return not (word == "fix" and _FIX.fullmatch(rest))


def _quit(now: Situation) -> list[Message]:
    now.has_quit = True
    return []


def _answer(now: Situation, text: str, seen: str | None) -> list[Message]:
    prompt = answers.open_prompts(now.match)[0]
    if not text and prompt.private:
        return [pages.private_page(now.match, "")]
    if not text and prompt.default is not None:
        text = prompt.default
    elif not text and prompt.by_chance and not now.has_device:
        text = "roll"
    elif not text:
        tray = "Throw the dice, type roll, or type" if prompt.by_chance else "Type"
        raise Unreadable(f"{tray} {prompt.how_to_answer()}.")
    if seen in now.answered_by_device:
        raise Illegal("The dice were quicker, so that line is not counted: look whose turn it is.")
    return actions.extend(now.match, answers.typed(now.match, text))


def _fix(now: Situation, rest: str) -> list[Message]:
    parts = _FIX.fullmatch(rest)
    if parts is None:
        raise Unreadable("Type fix, the move's number and the right dice, like fix 3 4 5.")
    head, (number, text) = now.match.head, parts.groups()
    if number:
        correction = corrections.fix(head, int(number), text, timestamp())
    else:
        correction = corrections.fix_last(head, text, timestamp())
    return _correct(now, correction, TYPED, asks=True)


def _correct(
    now: Situation, correction: Correction, provenance: Origin, *, asks: bool
) -> list[Message]:
    now.rolling_for = ()
    accept = partial(actions.correct, now.match, correction)
    if not (asks and now.at_terminal):
        return accept(provenance)
    reminder = f"With this fix, {correction.label}."
    now.proposed = Proposal(
        "Make this fix? Type yes or no", "Make this fix?", reminder, "the fix was not made", accept
    )
    return [actions.preview(now.match, correction)]


def confirm(now: Situation, proposal: Proposal, word: str, provenance: Origin) -> list[Message]:
    if word not in (*YES, *NO, "undo", "redo"):
        raise Unreadable(f"Type yes or no first. {proposal.reminder}")
    now.proposed = None
    if word in YES:
        return proposal.accept(provenance)
    if word == "redo":
        return actions.redo(now.match, provenance)
    return [Notice("info", f"{proposal.declined.capitalize()}.", short="Not counted")]


def fix_last(now: Situation, text: str, provenance: Origin) -> list[Message]:
    """From a device, which asks first only if that would cost something."""
    correction = corrections.fix_last(now.match.head, text, timestamp())
    asks = bool(correction.set_aside) or not now.match.prompts
    return _correct(now, correction, provenance, asks=asks)
