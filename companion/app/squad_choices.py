"""Which pieces of a squad are used, and what is assumed when nobody can be asked.

This happens once, as a game is set up. The game stores only the pieces that were chosen.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.app.squads import Given, Squad, squad_in, with_pieces
from companion.engine.aliases import Alias, fitting_aliases
from companion.engine.errors import Ambiguous, BadSquad, Illegal, Refused, Unreadable
from companion.engine.game import AnyGame
from companion.engine.squads import Piece
from companion.engine.text import counted, fold, listed, quoted
from companion.referee.messages import Notice

ALL = "all"
FIRST_PIECES_TAKEN = "first_pieces_taken"
_POSITIONS = re.compile(r"#?(\d{1,4})(?:-(\d{1,4}))?")


class Limit(NamedTuple):
    """The most pieces that a player may use in a game."""

    most: int
    noun: str
    reason: str
    """Such as "ships_per_player is 2"."""


def limit_of(game: AnyGame, given: Given) -> Limit:
    offer = game.squads
    assert offer is not None
    if size := getattr(game.settings.read(given), offer.size_setting):
        return Limit(size, offer.noun, f"{offer.size_setting} is {size}")
    return Limit(offer.most, offer.noun, f"a player can have {offer.most} at most")


def numbered_pieces(squad: Squad) -> list[str]:
    return [f"{number}. {piece.label}" for number, piece in enumerate(squad.pieces, 1)]


def choose_pieces(squad: Squad, choice: str, limit: Limit) -> Squad:
    """The pieces that `choice` names or numbers, in its order: "Soontir, 3", "1-2" or "all"."""
    everything = range(len(squad.pieces))
    chosen = list(everything) if fold(choice) == ALL else _read_choice(squad, choice)
    if not chosen:
        raise Unreadable(f"No {limit.noun} is chosen for {squad.player}.", expected=_how(squad))
    if len(chosen) > limit.most:
        raise Illegal(
            f"That is {counted(len(chosen), limit.noun)} for {squad.player}, "
            f"but {limit.reason}: choose fewer.",
            "too_many_pieces",
        )
    return squad._replace(pieces=tuple(squad.pieces[index] for index in chosen))


def squads_to_use(
    game: AnyGame,
    names: Sequence[str],
    given: Given,
    brought: Mapping[str, Squad | Refused],
    choices: Mapping[str, str],
) -> dict[str, Squad | Refused]:
    """The squads that the settings still need, each cut down to its player's choice.

    These are the ones that were `brought`, and those in the settings that have to be shortened.
    """
    squads: dict[str, Squad | Refused] = {}
    limit = limit_of(game, given)
    for name in names:
        squad, choice = brought.get(name) or squad_in(game, given, name), choices.get(name, "")
        if isinstance(squad, Refused):
            squads[name] = squad
        elif squad.pieces and choice:
            squads[name] = choose_pieces(squad, choice, limit)
        elif name in brought or len(squad.pieces) > limit.most:
            squads[name] = squad
        elif fold(choice) not in ("", ALL):
            raise Illegal(f"{name} has no squad to choose {quoted(choice)} from.", "no_squad")
    return squads


def is_settled(squad: Squad | Refused, limit: Limit) -> bool:
    """Whether a squad can be used as it is, with no question and no assumption."""
    return (
        isinstance(squad, Squad)
        and len(squad.pieces) <= limit.most
        and not any(piece.gap for piece in squad.pieces)
    )


def settle_unasked(
    game: AnyGame, given: Given, squads: Mapping[str, Squad | Refused]
) -> tuple[Given, list[Notice]]:
    """The settings with these squads, and what had to be assumed. Refuses what cannot be."""
    notices, limit = [], limit_of(game, given)
    for name, squad in squads.items():
        if isinstance(squad, Refused):
            raise squad
        pieces = squad.pieces[: limit.most]
        if len(pieces) < len(squad.pieces):
            notices.append(_first_pieces_taken(squad, limit))
        typed = [piece.typed for piece in pieces]
        for gap in dict.fromkeys(piece.gap for piece in pieces if piece.gap):
            if not gap.assumption:
                text = f"The squad file {squad.file} cannot be used. {gap.problem}"
                raise BadSquad(text, ", ".join(typed))
            notices.append(Notice("info", f"{name}'s squad: {gap.problem} {gap.assumption}"))
        given = with_pieces(game, given, name, typed)
    return given, list({notice.text: notice for notice in notices}.values())


def _first_pieces_taken(squad: Squad, limit: Limit) -> Notice:
    first = "first is" if limit.most == 1 else f"first {limit.most} are"
    names = listed(piece.name for piece in squad.pieces[: limit.most])
    text = (
        f"{squad.player}'s squad has {counted(len(squad.pieces), limit.noun)}, "
        f"but {limit.reason}. So only the {first} used: {names}."
    )
    return Notice("info", text, tuple(numbered_pieces(squad)), code=FIRST_PIECES_TAKEN)


def _read_choice(squad: Squad, choice: str) -> list[int]:
    chosen: list[int] = []
    for part in re.split(r"[,;+]|\band\b", choice):
        # "Scimitar 1" is one name, but "Soontir 3" is a name and a position.
        is_one_name = not _POSITIONS.fullmatch(part.strip()) and _named(squad.pieces, part)
        for word in [part.strip()] if is_one_name else part.split():
            for index in _indexes(squad, word, chosen):
                if index in chosen:
                    twice = numbered_pieces(squad)[index]
                    raise Illegal(f"{squad.player}'s {twice} is chosen twice.", "chosen_twice")
                chosen.append(index)
    return chosen


def _indexes(squad: Squad, word: str, taken: Sequence[int]) -> Sequence[int]:
    if run := _POSITIONS.fullmatch(word):
        first, last = int(run[1]), int(run[2] or run[1])
        if 1 <= first <= last <= len(squad.pieces):
            return range(first - 1, last)
    elif fitting := _named(squad.pieces, word):
        if len({squad.pieces[index].typed for index in fitting}) == 1:  # Any of these will do.
            return [next((index for index in fitting if index not in taken), fitting[0])]
        options = listed((numbered_pieces(squad)[index] for index in fitting), "or")
        raise Ambiguous(
            f"Which one? In {squad.player}'s squad, {quoted(word)} could be {options}.",
            "several_options",
            expected="its number",
        )
    raise Unreadable(
        f"{squad.player}'s squad has no {quoted(word)}.", "no_such_option", expected=_how(squad)
    )


def _named(pieces: Sequence[Piece], typed: str) -> list[int]:
    """The indexes of the pieces that fit by their names, or failing that by their kinds."""
    by_name = [Alias(str(index), one.name, one.label) for index, one in enumerate(pieces)]
    by_label = [alias._replace(name=alias.label) for alias in by_name]
    fitting = fitting_aliases(typed, by_name) or fitting_aliases(typed, by_label)
    return [int(alias.option) for alias in fitting]


def _how(squad: Squad) -> str:
    return f"names or numbers from {', '.join(numbered_pieces(squad))}"
