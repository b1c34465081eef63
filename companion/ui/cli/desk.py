"""The organiser's desk: calls heat after heat, and referees each."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from companion.app.tournaments.heats import Scorer, open_heat
from companion.app.tournaments.stored import Meeting
from companion.engine.errors import Refused, Unreadable
from companion.engine.text import whole_number
from companion.games import find_game
from companion.store.lock import Busy
from companion.table.match import Match
from companion.tournament import wording
from companion.tournament.changes import Racer
from companion.tournament.state import Lineup, Tournament
from companion.ui.cli import calls
from companion.ui.cli.desk_keys import desk_key
from companion.ui.cli.dice_sources import read_dice_source
from companion.ui.cli.options import Common
from companion.ui.cli.organiser import Organiser
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.own_command import own_command
from companion.ui.cli.serving import introduce
from companion.ui.cli.sitting import Sitting
from companion.ui.cli.terminals import has_screen, is_served
from companion.ui.terminal.charset import printable
from companion.ui.terminal.guide import Question, Quit, ask_alone
from companion.ui.terminal.one_key import ENTER, QUIT
from companion.ui.terminal.transcript import say
from companion.ui.text import tournaments
from companion.ui.text.remedies import explain

_BUSY = "Every heat that is left waits for one at another table."
_CHORES = "s standings   a add   d drop   f cut to the final   u undo   q quit"


class Desk:
    def __init__(self, common: Common, meeting: Meeting, seed: int | None = None) -> None:
        self._common, self._meeting, self._seed = common, meeting, seed
        self._dice = read_dice_source(common.dice)
        self._organiser = Organiser(common, meeting)
        self._pictured: tuple[Tournament, Mapping[str, object]] | None = None
        self._objections: list[str] = []
        self._called: Lineup | None = None
        if common.site:
            common.site.event = self._picture

    def next_heat(self) -> None:
        """At a screen, the desk then stays open."""
        if not self._meeting.state.heats_left:
            self._organiser.show_standings()
        elif called := self._meeting.call():
            self._go_on(self._race(called))
        else:
            raise Busy(_BUSY)

    def reopen(self, match: Match, shows_odds: bool) -> None:
        runs = (one.run for one in self._meeting.state.queue() if one.run)
        self._meeting.hold([racer for run in runs if run.game == match.uuid for racer in run.lanes])
        self._go_on(self._referee(match, shows_odds))

    def open(self) -> None:
        if (has_screen() and not self._common.as_json) or is_served(self._common):
            self._go_on("after a call")
        else:
            self.next_heat()

    def _go_on(self, how: str) -> None:
        meeting = self._meeting
        with suppress(Quit):
            while how:
                try:
                    called = self._called = meeting.call()
                    how = self._race(called) if called and how == "at once" else self._offer(called)
                except (Refused, Busy) as refusal:
                    self._say(explain(refusal))
                    how, self._objections = "after a call", [explain(refusal)]
        meeting.let_go()
        if not self._common.as_json and meeting.state.heats_left:
            log = ("--db", self._common.db) if self._common.db else ()
            self._say("The tournament is saved. For its next heat:")
            print(printable(f"  {own_command('tournament', 'next', meeting.id, *log)}"))

    def _say(self, *texts: str) -> None:
        if not self._common.as_json:
            say(*texts)

    def _picture(self) -> Mapping[str, object]:
        from companion.ui.web.pictures import event_picture

        state = self._meeting.state
        if not self._pictured or self._pictured[0] is not state:
            self._pictured = state, event_picture(state, self._meeting.on_deck(self._called))
        return self._pictured[1]

    def _race(self, called: Lineup) -> str:
        meeting, state = self._meeting, self._meeting.state
        match = open_heat(meeting, called, find_game(state.rules.game), self._seed)
        deck = meeting.on_deck(called)
        if self._common.as_json:
            on_deck = tournaments.heat_record(state, deck) if deck else None
            write_json(
                [{"type": "heat", **tournaments.heat_record(state, called), "on_deck": on_deck}]
            )
        elif not has_screen():
            self._say(*calls.call_lines(meeting, called))
        return self._referee(match, shows_odds=False)

    def _referee(self, match: Match, shows_odds: bool) -> str:
        sitting = Sitting(match, self._dice, self._common, shows_odds, Scorer(self._meeting))
        how = sitting.play(after_questions=True)
        if not (how or self._common.as_json or self._meeting.state.heats_left):
            self._organiser.show_standings()
        return how

    def _offer(self, called: Lineup | None) -> str:
        """One key's worth. Returns how to go on."""
        organiser, state = self._organiser, self._meeting.state
        chores: dict[str, Callable[[], object]] = {"u": organiser.undo, "a": self._add}
        chores |= {"s": organiser.show_standings, "d": self._drop, "f": self._cut}
        introduce(self._common)
        self._say("")
        self._pictured, buttons = None, {"u": "Undo"}
        if not state.heats_left:
            organiser.show_standings()
            self._say("", "u undo   q quit")
            chores, shown = (
                {"u": organiser.undo},
                tournaments.podium_texts(state, organiser.achievements()),
            )
        elif called is None:
            self._say(_BUSY, "Enter: look again", _CHORES)
            chores[ENTER], shown, buttons = lambda: None, [_BUSY], {ENTER: "Look again"}
        else:
            standing = calls.where_the_pieces_stand(self._meeting, called)
            keys = f"1-{len(called.racers)}: that lane won on another track"
            self._say(calls.progress(self._meeting), *calls.call_lines(self._meeting, called))
            self._say(*standing, "", f"Enter: race   l: not here, race later   {keys}", _CHORES)
            lanes = dict(enumerate(map(state.name, called.racers), 1))
            chores |= {str(n): partial(self._tap, called, n) for n in lanes}
            chores |= {
                "l": partial(organiser.skip, called.heat.number, called),
                ENTER: lambda: None,
            }
            shown = [f"Heat {called.heat.number}: {wording.against(state, called)}", *standing]
            winners = {str(n): f"{name} won on another track" for n, name in lanes.items()}
            buttons = {ENTER: "Race", "l": "Not here, race later", **winners, **buttons}
        shown[1:1], self._objections = self._objections, []
        key = desk_key(self._common, [*chores, QUIT], shown, buttons)
        if key == QUIT:
            return ""
        if called and key == ENTER:
            return self._race(called)
        chores[key]()
        return "after a call"

    def _tap(self, called: Lineup, winner: int) -> None:
        order, state = [str(winner)], self._meeting.state
        while len(left := {str(n + 1) for n in range(len(called.racers))} - set(order)) > 1:
            question = f"Which lane came {wording.ordinal(len(order) + 1)}?"
            self._say(f"{question} Enter: the rest share a place")
            buttons = {lane: state.name(called.racers[int(lane) - 1]) for lane in sorted(left)}
            buttons[ENTER] = "The rest share a place"
            if (key := desk_key(self._common, buttons, [question], buttons, pause=0)) == QUIT:
                raise Quit
            if key == ENTER:
                break
            order.append(key)
        names = [state.name(called.racers[int(lane) - 1]) for lane in order]
        self._organiser.record(called.heat.number, names, called)

    def _add(self) -> None:
        if name := ask_alone(Question("Who has arrived?", "", "Enter alone goes back.", str)):
            self._organiser.add([Racer(name)])

    def _drop(self) -> None:
        if name := ask_alone(Question("Who is leaving?", "", "Enter alone goes back.", str)):
            self._organiser.drop([name])

    def _cut(self) -> None:
        usual = str(self._meeting.state.rules.final or 2)
        size = ask_alone(Question("How many go to the final?", usual, "0 goes back.", _number))
        if int(size):
            self._organiser.final(int(size), cut_short=True)


def _number(text: str) -> str:
    if whole_number(text) is None or not text.isdecimal():
        raise Unreadable("Type a number.")
    return text
