"""The guided start: what to play, who is playing, and the few settings that have to be given."""

from collections.abc import Mapping
from functools import partial

from companion.app import squads
from companion.app.games import Setup, default_setup, setup_of
from companion.app.tables.actions import JoinTournament, ResumeGame, StartGame
from companion.app.tables.lobby import last_single_game, unfinished_tournament
from companion.engine.errors import BadSquad, Refused
from companion.engine.text import counted, listed, match_option
from companion.games import DEFAULT_GAME, REGISTRY, find_game
from companion.store.log import Log
from companion.ui.terminal.guide import Guide
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import Question, line_reader
from companion.ui.text.remedies import with_remedy

Start = StartGame | ResumeGame | JoinTournament
Given = Mapping[str, object]
_PARTY = ("party", "tournament")


def ask_what_to_play(log: Log, *, can_ask: bool) -> Start:
    """With nobody to ask, every question takes its default. Raises `Quit`."""
    usual = setup_of(log.latest())
    guide = Guide(
        line_reader() if can_ask else None, usual or default_setup(find_game(DEFAULT_GAME))
    )
    if can_ask:
        say("Welcome! Press Enter to take what is in [brackets], or type help.")
    return guide.run(partial(_ask_start, guide, log, usual))


def ask_players(usual: Setup, fixed: Given) -> Setup:
    """Ask for the names, and for the settings that are not `fixed`. Raises `Quit`."""
    guide = Guide(line_reader(), usual)
    return guide.run(partial(_ask_setup, guide, usual, fixed))


def ask_squads_again(usual: Setup, given: Given, troubles: Mapping[str, Refused]) -> Setup:
    """Ask the players whose squads could not be read. Raises `Quit`."""
    guide = Guide(line_reader(), usual)
    return guide.run(partial(_ask_squads, guide, usual, given, troubles))


def _ask_start(guide: Guide, log: Log, usual: Setup | None) -> Start:
    last = last_single_game(log)
    if offer := unfinished_tournament(log):
        # One that was given up for other games is not offered for ever.
        is_given_up = last and (last.record.started_at - offer.changed_at).days > 0
        if not is_given_up and guide.agrees("Carry on with the tournament?", offer.description):
            return offer.action
    if last and usual:
        guide.setup = usual
        if last.result is None:
            so_far = f"{usual.describe()}, after {counted(last.moves, 'move')}."
            if guide.agrees(f"Carry on with game {last.record.id}?", so_far):
                return ResumeGame(last.record.id)
        again = usual.for_rematch()
        if guide.agrees(usual.game.rematch_offer, f"{again.describe()}."):
            return StartGame(again)
    read, offered = partial(match_option, options=[*REGISTRY, *_PARTY]), listed(REGISTRY, "or")
    default = usual.game.key if usual else DEFAULT_GAME
    advice = f"Type {offered}. For many racers in heats, type party."
    key = guide.ask(Question("Which game?", default, advice, read))
    if key in _PARTY:
        from companion.ui.terminal.party import set_up_party  # Loads the tournament code.

        return set_up_party(guide, guide.setup, log)
    guide.setup = usual if usual and usual.game.key == key else default_setup(find_game(key))
    return StartGame(_ask_setup(guide, guide.setup, {}))


def _ask_setup(guide: Guide, usual: Setup, fixed: Given) -> Setup:
    seated = usual._replace(names=guide.names(usual.game, usual.names))
    return _ask_squads(guide, seated, guide.settings(seated, fixed), {})


def _ask_squads(guide: Guide, usual: Setup, given: Given, troubles: Mapping[str, Refused]) -> Setup:
    """Ask those whose squad gave trouble, or else everybody if no squad was given."""
    game, offer = usual.game, usual.game.squads
    settings = game.settings.read(given)
    if offer is None or (offer.setting in given and not troubles):
        return usual._replace(settings=settings)
    for name in troubles or usual.names:
        text = offer.question.format(name)
        default = offer.usual(settings, usual.settings, name, len(usual.names))
        if trouble := troubles.get(name):
            # The question itself is the remedy, so the code's own is left out.
            text = f"{with_remedy(str(trouble), '', trouble.data)} {text}"
            default = trouble.instead if isinstance(trouble, BadSquad) else default
        read = partial(squads.read_squad, game, name)
        squad = guide.ask(Question(text, default, offer.advice, read, offer.completions()))
        given = squads.with_squad(game, given, name, squad)
    return usual._replace(settings=game.settings.read(given))
