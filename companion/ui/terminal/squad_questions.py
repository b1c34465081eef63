"""The questions about squads: what each player brings, which pieces they use, and any gaps."""

from collections.abc import Callable, Mapping
from functools import partial

from companion.app.games import Setup
from companion.app.squad_choices import ALL, Limit, choose_pieces, limit_of, numbered_pieces
from companion.app.squads import Given, Squad, read_squad, with_pieces
from companion.engine.errors import BadSquad, Refused
from companion.engine.squads import Piece, Squads
from companion.engine.text import counted
from companion.ui.terminal.guide import Guide
from companion.ui.terminal.questions import Question
from companion.ui.text.remedies import with_remedy


def ask_squads(
    guide: Guide, usual: Setup, given: Given, squads: Mapping[str, Squad | Refused | None]
) -> Given:
    """The settings with these players' squads. One that is None or was refused is asked for."""
    game, offer = usual.game, usual.game.squads
    assert offer is not None
    limit = limit_of(game, given)
    for name, brought in squads.items():
        is_brought = isinstance(brought, Squad)
        squad = brought if isinstance(brought, Squad) else _ask(guide, usual, given, name, brought)
        # Whoever types the pieces here has chosen already, but a file holds a whole squad.
        is_whole_squad = bool(squad.file) and not is_brought and len(squad.pieces) > 1
        if is_whole_squad or len(squad.pieces) > limit.most:
            squad = _ask_which(guide, offer, squad, limit)
        typed = [_ask_gap(guide, name, piece) for piece in squad.pieces]
        given = with_pieces(game, given, name, typed)
    return given


def _ask(guide: Guide, usual: Setup, given: Given, name: str, trouble: Refused | None) -> Squad:
    game, offer = usual.game, usual.game.squads
    assert offer is not None
    text = offer.question.format(name)
    default = offer.usual(game.settings.read(given), usual.settings, name, len(usual.names))
    if trouble:
        # The question itself is the remedy, so the code's own is left out.
        text = f"{with_remedy(str(trouble), '', trouble.data)} {text}"
        default = trouble.instead if isinstance(trouble, BadSquad) else default
    read = partial(read_squad, game, name)
    question = Question(text, default, offer.advice, partial(_checked, read), offer.completions())
    return read(guide.ask(question))


def _ask_which(guide: Guide, offer: Squads, squad: Squad, limit: Limit) -> Squad:
    how, default = "Type their numbers or names, with commas between.", ALL
    if len(squad.pieces) > limit.most:
        size = counted(len(squad.pieces), limit.noun)
        how = f"The squad has {size}, but {limit.reason}. {how}"
        default = "1" if limit.most == 1 else f"1-{limit.most}"
    choose = partial(choose_pieces, squad, limit=limit)
    question = Question(
        offer.choice_question.format(squad.player),
        default,
        how,
        partial(_checked, choose),
        list(dict.fromkeys(piece.name for piece in squad.pieces)),
    )
    return choose(guide.ask(question, numbered_pieces(squad)))


def _ask_gap(guide: Guide, player: str, piece: Piece) -> str:
    if (gap := piece.gap) is None:
        return piece.typed
    text = f"{player}'s squad: {gap.problem} {gap.question}"
    return gap.fill(guide.ask(Question(text, gap.default, gap.advice, partial(_checked, gap.fill))))


def _checked(read: Callable[[str], object], text: str) -> str:
    """The guide keeps an answer as it was typed, so that undo can quote it."""
    read(text)
    return text
