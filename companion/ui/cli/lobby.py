"""`serve`: game after game, each chosen on a phone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.app.tournaments.stored import Meeting
from companion.engine.errors import Refused
from companion.games import REGISTRY, find_game
from companion.store import tournaments
from companion.store.errors import LogError
from companion.store.log import Log
from companion.table.match import Match
from companion.table.reports import Refusal
from companion.ui.cli import starts
from companion.ui.cli.desk import Desk
from companion.ui.cli.dice_sources import read_dice_source
from companion.ui.cli.house_rules import gather
from companion.ui.cli.options import Common
from companion.ui.cli.serving import introduce, served
from companion.ui.cli.sitting import Sitting
from companion.ui.cli.startup import finish_starting
from companion.ui.terminal.guide import Quit, Setup, describe_setup
from companion.ui.text.remedies import explain
from companion.ui.text.tournaments import summary
from companion.ui.web.hub import Picture, Wish

Start = Callable[[], object]


def serve(common: Common) -> None:
    read_dice_source(common.dice)
    with Log(common.log_path) as log, served(common, has_lobby=True) as common:
        assert common.site is not None
        site = common.site
        introduce(common)
        finish_starting()
        # After a power cut, a table with no screen is back where it was.
        start = next((start for _, start in _unfinished(common, log).values()), None)
        with suppress(Quit, KeyboardInterrupt):
            while True:
                site.wants_lobby, trouble = start is None, ""
                try:
                    if start:
                        start()
                except LogError as failure:
                    site.wants_lobby, trouble = True, explain(failure)
                if not site.wants_lobby:
                    return
                site.event = None
                start = _choose(common, log, trouble)


def _unfinished(common: Common, log: Log) -> dict[str, tuple[str, Start]]:
    """Each with its label, the newest first."""
    found: dict[str, tuple[str, Start]] = {}
    last = log.latest()
    if tournaments.tournaments(log) and (meeting := Meeting.find(log, None)).state.heats_left:
        label = f"Carry on with {summary(meeting.state)}"
        found["tournament"] = label, lambda: Desk(common, meeting).open()
    if last and not last.result and not tournaments.tournament_of(log, last.record.uuid):
        setup = starts.setup_of(last)
        label = f"Carry on: {describe_setup(setup) if setup else last.record.game}"
        own: dict[str, tuple[str, Start]]
        own = {"resume": (label, partial(starts.carry_on, common, log, last.record.id, False))}
        is_newer = not found or log.last_played_at(last.record.id) > meeting.changed_at
        found = {**own, **found} if is_newer else {**found, **own}
    return found


def _choose(common: Common, log: Log, trouble: str) -> Start:
    assert common.site is not None
    unfinished, last = _unfinished(common, log), starts.setup_of(log.latest())
    setups = [starts.default_setup(find_game(key)) for key in REGISTRY]
    forms = [_form(last if last and last.game is setup.game else setup) for setup in setups]
    choices = {key: label for key, (label, _) in unfinished.items()} | {"start": "Start"}
    with common.site.offering(
        {"mode": "lobby", "games": forms, "trouble": trouble}, choices
    ) as poll:
        while True:
            if (chosen := poll(1)) is None:
                continue
            wish, reply = chosen
            try:
                start = (
                    unfinished[wish.text][1]
                    if wish.text in unfinished
                    else _begin(common, log, wish)
                )
            except (Refused, LogError) as refusal:
                reply([Refusal(explain(refusal))])
            else:
                reply([])
                return start


def _begin(common: Common, log: Log, wish: Wish) -> Start:
    game = find_game(wish.game)
    settings = game.settings.read(gather(game, None, None, None, wish.settings).given)
    match = Match.begin(log, game, settings, wish.names, None)
    return lambda: Sitting(match, read_dice_source(common.dice), common).play()


def _form(usual: Setup) -> Picture:
    """Every setting that is a number or a choice, with the guided start's first."""
    game, kind = usual.game, usual.game.settings
    questions = {question.setting: question.text for question in game.setup}
    fields = [
        {
            "key": key,
            "label": questions.get(key, key.replace("_", " ")),
            "is_usual": key in questions,
            "options": kind.choices(key),
            "value": usual.settings.spell(key) if getattr(usual.settings, key) is not None else "",
            "default": game.settings.read({}).spell(key),
        }
        for key in dict.fromkeys((*questions, *kind.model_fields))
        if kind.allowed(key)
    ]
    return {"key": game.key, "title": game.title, "names": usual.names, "fields": fields}
