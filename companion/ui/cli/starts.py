"""The ways into a game: guided, named, resumed, and playing itself."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.errors import Refused
from companion.engine.game import AnyGame
from companion.engine.text import counted, listed, match_option
from companion.games import DEFAULT_GAME, REGISTRY, find_game
from companion.store import tournaments
from companion.store.log import Log
from companion.store.rows import SavedGame
from companion.table.hints import chances_in
from companion.table.match import Match, game_of
from companion.ui.cli import squads
from companion.ui.cli.dice_sources import DiceSource, read_dice_source
from companion.ui.cli.options import Common
from companion.ui.cli.serving import served
from companion.ui.cli.sitting import Sitting
from companion.ui.cli.terminals import can_ask, line_reader
from companion.ui.terminal.guide import Guide, Question, Quit, Setup, describe_setup
from companion.ui.terminal.transcript import say

if TYPE_CHECKING:
    from companion.app.tournaments.stored import Meeting

_PARTY = ("party", "tournament")


def play(
    common: Common,
    game: AnyGame,
    names: Sequence[str],
    given: Mapping[str, object],
    squad_options: Sequence[str],
    seed: int | None,
    shows_odds: bool,
) -> None:
    dice = read_dice_source(common.dice)
    names = game.seated(game.settings.read(given), names) if names else ()
    given, troubles = squads.from_options(
        game, names, squad_options, given, can_ask=can_ask(common)
    )
    settings = game.settings.read(given)
    is_seated = bool(names or game.bots(settings, ()))
    setup = Setup(game, tuple(names) if is_seated else game.seats.default_names, settings)
    guided = bool(troubles) or (not is_seated and can_ask(common))
    with Log(common.log_path) as log, served(common) as common, suppress(Quit):
        if guided:
            guide = Guide(line_reader(), setup)
            script = partial(_ask_squads, troubles=troubles) if troubles else _ask_setup
            setup = guide.run(partial(script, guide, setup, given)) or setup
        if shows_odds:
            chances_in(game, game.start(setup.settings, setup.names)[0])
        match = Match.begin(log, game, setup.settings, setup.names, seed)
        Sitting(match, dice, common, shows_odds).play(after_questions=guided)


def resume(common: Common, game_id: int | None, shows_odds: bool) -> None:
    read_dice_source(common.dice)
    with Log(common.log_path) as log, served(common) as common, suppress(Quit):
        carry_on(common, log, game_id, shows_odds)


def carry_on(common: Common, log: Log, game_id: int | None, shows_odds: bool) -> None:
    match = Match.load(log, log.saved_game(game_id).record, find_game, playing=True)
    if shows_odds:
        chances_in(match.game, match.head.state)
    if identity := tournaments.tournament_of(log, match.uuid):
        from companion.app.tournaments.stored import Meeting
        from companion.ui.cli.desk import Desk

        Desk(common, Meeting(log, identity)).reopen(match, shows_odds)
    else:
        Sitting(match, read_dice_source(common.dice), common, shows_odds).play()


def demo(common: Common, game: AnyGame, seed: int | None, pause: float) -> None:
    with Log(None) as log:
        match = Match.begin(log, game, game.settings.read({}), game.seats.default_names, seed)
        Sitting(match, DiceSource("rng"), common).watch(pause)


def guided(common: Common) -> None:
    dice = read_dice_source(common.dice)
    with Log(common.log_path) as log, served(common) as common, suppress(Quit):
        last, asks = log.latest(), can_ask(common)
        usual = setup_of(last)
        explained = usual or default_setup(find_game(DEFAULT_GAME))
        guide = Guide(line_reader() if asks else None, explained)
        if asks:
            say("Welcome! Press Enter to take what is in [brackets], or type help.")
        setup = guide.run(partial(_ask_start, guide, log, last, usual))
        if callable(setup):
            from companion.ui.cli.desk import Desk

            Desk(common, setup()).open()
            return
        if setup:
            match = Match.begin(log, setup.game, setup.settings, setup.names, None)
        else:
            assert last is not None
            match = Match.load(log, last.record, find_game, playing=True)
        Sitting(match, dice, common).play(after_questions=asks)


def _ask_start(
    guide: Guide, log: Log, last: SavedGame | None, usual: Setup | None
) -> "Setup | Callable[[], Meeting] | None":
    """A new game's set-up, the way to a tournament, or None to carry on with the last game."""
    was_a_heat = bool(last and tournaments.tournament_of(log, last.record.uuid))
    if tournaments.tournaments(log):
        from companion.ui.cli.founding import offer_unfinished

        if meeting := offer_unfinished(guide, log, None if was_a_heat else last):
            return lambda: meeting
    if last and usual and not was_a_heat:
        guide.setup = usual
        if last.result is None:
            so_far = f"{describe_setup(usual)}, after {counted(last.moves, 'move')}."
            if guide.agrees(f"Carry on with game {last.record.id}?", so_far):
                return None
        again = usual._replace(names=usual.game.seats.rotated(usual.names))
        if guide.agrees(usual.game.rematch_offer, f"{describe_setup(again)}."):
            return again
    read, offered = partial(match_option, options=[*REGISTRY, *_PARTY]), listed(REGISTRY, "or")
    default = usual.game.key if usual else DEFAULT_GAME
    advice = f"Type {offered}. For many racers in heats, type party."
    key = guide.ask(Question("Which game?", default, advice, read))
    if key in _PARTY:
        from companion.app.tournaments.stored import Meeting
        from companion.ui.cli.founding import ask_party

        return partial(Meeting.found, log, *ask_party(guide, guide.setup))
    guide.setup = usual if usual and usual.game.key == key else default_setup(find_game(key))
    return _ask_setup(guide, guide.setup, {})


def _ask_setup(guide: Guide, usual: Setup, fixed: Mapping[str, object]) -> Setup:
    seated = usual._replace(names=guide.names(usual.game, usual.names))
    return _ask_squads(guide, seated, guide.settings(seated, fixed))


def _ask_squads(
    guide: Guide,
    usual: Setup,
    given: Mapping[str, object],
    troubles: Mapping[str, Refused] | None = None,
) -> Setup:
    return usual._replace(
        settings=usual.game.settings.read(squads.ask(guide, usual, given, troubles))
    )


def default_setup(game: AnyGame) -> Setup:
    return Setup(game, game.seats.default_names, game.settings.read({}))


def setup_of(standing: SavedGame | None) -> Setup | None:
    if standing is None:
        return None
    record = standing.record
    with suppress(Refused):
        game = game_of(record, find_game)
        settings = game.settings.read(record.settings)
        return Setup(game, game.seated(settings, record.names), settings)
    return None
