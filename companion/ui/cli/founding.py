"""Starting a tournament: from `tournament new`, or from a party's few questions."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from companion.app.tournaments.stored import Meeting
from companion.engine.errors import Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.odds import seat_names
from companion.engine.racing import Racing
from companion.engine.seats import Seats
from companion.engine.text import counted, listed, match_option, whole_number
from companion.games import DEFAULT_GAME, REGISTRY, find_game
from companion.store.log import Log
from companion.store.rows import SavedGame
from companion.tournament import decisions, party
from companion.tournament.changes import Change, Racer, TournamentRules
from companion.tournament.rosters.files import LARGEST_FILE
from companion.tournament.rosters.racers import Roster, read_roster
from companion.tournament.scheduling.planner import replan
from companion.tournament.standings import scoring
from companion.tournament.state import Tournament
from companion.ui.cli.calls import finish_time
from companion.ui.cli.options import Common
from companion.ui.cli.organiser import Organiser
from companion.ui.cli.terminals import can_ask
from companion.ui.terminal.guide import Guide, Question, Quit, Setup, ask_alone, yes_or_no
from companion.ui.terminal.transcript import say
from companion.ui.text.tournaments import summary

_HEATS_SHOWN = 30
_TITLES = Seats("tournament", 0, 1, ("Cup",), "")
_ROSTER_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx")


def racing_of(game: AnyGame) -> Racing:
    if game.racing is None:
        raise Illegal(f"{game.title} is no race: use {listed(_races(), 'or')}.")
    return game.racing


def _roster_at(file: Path, encoding: str | None = None) -> Roster:
    try:
        with file.open("rb") as stream:
            return read_roster(stream.read(LARGEST_FILE + 1), file.name, encoding)
    except OSError as error:
        raise Unreadable(f"The roster {file} cannot be read: {error.strerror}.") from None


def entrants(names: Sequence[str] | None, file: Path | None, encoding: str | None) -> Roster:
    racers, notes = _roster_at(file, encoding) if file else ([], [])
    return Roster([*map(Racer, names or ()), *racers], notes)


def found(common: Common, wanted: TournamentRules, roster: Roster) -> None:
    rules, entries, more = _checked(wanted, roster.racers)
    notes, entered = roster.notes + more, Tournament(rules).after(entries)
    if not common.as_json:
        names = listed(racer.name for racer in entered.racers)
        say(f"{counted(len(entered.racers), 'racer')}: {names}.", *notes)
    if roster.notes and can_ask(common):
        advice = "If letters look wrong, say no and add --encoding, such as mac_roman or cp850."
        with suppress(Quit):
            if ask_alone(Question("Start with these?", "yes", advice, yes_or_no)) == "yes":
                _log_and_show(common, rules, entries, notes)
        return
    _log_and_show(common, rules, entries, notes)


def _log_and_show(
    common: Common, rules: TournamentRules, entries: list[Change], notes: list[str]
) -> None:
    with Log(common.log_path) as log:
        meeting = Meeting.found(log, rules, entries)
        Organiser(common, meeting).show_schedule(_HEATS_SHOWN, notes)
        if not common.as_json:
            say(
                scoring(meeting.state),
                f"This is tournament {meeting.id}. Begin with tournament next.",
            )


def _checked(
    rules: TournamentRules, racers: Sequence[Racer]
) -> tuple[TournamentRules, list[Change], list[str]]:
    """The rules as they are kept, the entries, and what to point out."""
    game = find_game(rules.game)
    entries, notes = decisions.enter(Tournament(rules), racers)
    if len(racers) < 2:
        raise Illegal("A tournament needs two racers or more: name them, or give --roster FILE.")
    if rules.lanes > game.seats.most:
        raise Illegal(f"{game.title} takes {game.seats.most} in a heat: give fewer --lanes.")
    if rules.lanes > 2 and rules.format in ("round-robin", "double"):
        raise Illegal(f"{rules.format} has heats of two: for more, use lanes, swiss or single.")
    if rules.format != "lanes" and (rules.runs > 1 or (rules.races and rules.format != "swiss")):
        raise Illegal(f"{rules.format} fixes how often each races: leave --runs and --races out.")
    settings = game.settings.read(rules.settings)
    for size in (2, rules.lanes):
        game.start(settings, seat_names("Lane", size))
    title = _TITLES.check_name(rules.title, ())
    return replace(rules, title=title, settings=settings.data()), entries, notes


def offer_unfinished(guide: Guide, log: Log, other_game: SavedGame | None) -> Meeting | None:
    """One that was given up for other games is not offered for ever."""
    meeting = Meeting.find(log, None)
    state, changed_at = meeting.state, meeting.changed_at
    if other_game and (other_game.record.started_at - changed_at).days > 0:
        return None
    wanted = state.heats_left and guide.agrees("Carry on with the tournament?", summary(state))
    return meeting if wanted else None


def ask_party(guide: Guide, usual: Setup) -> tuple[TournamentRules, list[Change]]:
    races = _races()
    default = usual.game.key if usual.game.key in races else DEFAULT_GAME
    read = partial(match_option, options=races)
    game = find_game(
        guide.ask(Question("Which race?", default, f"Type {listed(races, 'or')}.", read))
    )
    advice = "Type the names with commas between, or the name of a roster file."
    racers = _racers(guide.ask(Question("Who is racing?", "", advice, _shown_racers))).racers
    minutes = int(guide.ask(Question("How many minutes do you have?", "60", "", _from(1, 1440))))
    racing = racing_of(game)
    settings = usual.settings if usual.game is game else game.settings.read({})
    guide.setup = Setup(game, seat_names("Lane", min(racing.lanes, len(racers))), settings)
    given = guide.settings(guide.setup, {"laps": 1, **racing.party_settings})

    def seconds_for(laps: int) -> float:
        return racing.seconds(game.settings.read(given | {"laps": laps}), len(guide.setup.names))

    rules = TournamentRules("Party", game.key, given, "lanes", racing.lanes, minutes=minutes)
    rules = party.propose(rules, len(racers), racing.length, seconds_for)
    while True:
        rules, entries, _ = _checked(rules, racers)
        if guide.agrees("Shall we start?", _proposal(rules, entries)):
            return rules, entries
        laps = guide.ask(Question("How many laps?", str(rules.settings["laps"]), "", _from(1, 20)))
        each = guide.ask(Question("How many races each?", str(rules.races or 3), "", _from(1, 20)))
        laps_set = rules.settings | {"laps": int(laps)}
        rules = replace(rules, format="lanes", races=int(each), settings=laps_set)


def _races() -> list[str]:
    return [key for key in REGISTRY if find_game(key).racing]


def _racers(text: str) -> Roster:
    path = os.path.expanduser(text.strip("\"' "))  # noqa: PTH111 - Path's fails on "~nobody".
    if path.lower().endswith(_ROSTER_ENDINGS) and "\0" not in path:
        return _roster_at(Path(path))
    names = re.split(r"[,;\n]", text) if re.search(r"[,;\n]", text) else text.split()
    return Roster([Racer(name.strip()) for name in names if name.strip()], [])


def _shown_racers(text: str) -> str:
    racers, notes = _racers(text)
    if len(racers) < 2:
        raise Unreadable("Type two names or more, like Mia, Tom, Ana.")
    more = decisions.enter(Tournament(TournamentRules("", "", {}, "lanes", 2)), racers)[1]
    say(*notes, f"{counted(len(racers), 'racer')}: {listed(r.name for r in racers)}.", *more)
    return text


def _from(least: int, most: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not least <= (whole_number(text) or 0) <= most:
            raise Unreadable(f"Type a number from {least} to {most}.")
        return text

    return read


def _proposal(rules: TournamentRules, entries: Sequence[Change]) -> str:
    state = Tournament(rules).after(replan(Tournament(rules), entries))
    end, heats = finish_time(state), party.heats_to_come(state)
    minutes = round((end - datetime.now()).total_seconds() / 60)
    each = counted(rules.races or len(state.racers) - 1, "race")
    whom = "against everybody else" if rules.format == "round-robin" else f"{rules.lanes} at a time"
    over = " That is more than you have." * (minutes > (rules.minutes or minutes))
    return (
        f"Each has {each} of {counted(rules.settings['laps'], 'lap')}, {whom}, and the best "
        f"{rules.final} go to a final. Those {heats} heats take about {minutes} minutes, until "
        f"{end:%H:%M}.{over} Type no for other laps or races."
    )
