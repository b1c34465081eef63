"""What an organiser does to a tournament, and is told of it, from a command or at the desk."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.app.tournaments.stored import Meeting, Unconfirmed
from companion.engine.errors import Illegal
from companion.engine.text import listed
from companion.games import find_game
from companion.store.errors import LogError
from companion.store.summaries import game_ids, summaries
from companion.tournament import decisions, wording
from companion.tournament.achievements import achievements
from companion.tournament.changes import Change, Racer
from companion.tournament.state import Lineup, Tournament
from companion.tournament.wording import AffectedHeat
from companion.ui.cli.options import Common
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.tournaments import schedule_record, standings_record
from companion.ui.cli.terminals import can_ask
from companion.ui.terminal import tournaments
from companion.ui.terminal.guide import Question, ask_alone, yes_or_no
from companion.ui.terminal.transcript import say, write_lines

_MOST_TOUCHES = 20


def tell(common: Common, text: str, details: Sequence[str] = ()) -> None:
    if common.as_json:
        write_json([{"type": "notice", "topic": "tournament", "message": text, "details": details}])
    else:
        more = [f"And {len(details) - _MOST_TOUCHES:,} more."] * (len(details) > _MOST_TOUCHES)
        say(text, *(f"  {detail}" for detail in (*details[:_MOST_TOUCHES], *more)))


@dataclass
class Organiser:
    common: Common
    meeting: Meeting
    yes: bool = False

    def record(self, number: int, words: Sequence[str], as_called: Lineup | None = None) -> None:
        state = self.meeting.state
        lineup = as_called or decisions.find_heat(state, number)
        decisions.check_runnable(lineup)
        places = decisions.read_places(state, lineup, words)
        label = f"heat {number}: {wording.in_order(state, places)}"

        def change(now: Tournament) -> list[Change]:
            return decisions.record(now, self._unchanged(now, lineup), places)

        self._decide(label, change, number)
        was = f" It was {wording.result(state, lineup)}." * (lineup.status == "played")
        tell(self.common, f"Recorded {label}.{was}")

    def rerun(self, number: int) -> None:
        lineup = decisions.find_heat(self.meeting.state, number)
        label = f"the rerun of heat {number}"
        self._decide(label, lambda now: decisions.void(now, self._unchanged(now, lineup)), number)
        tell(self.common, f"Heat {number} will be raced again. Its first run stays in the log.")

    def skip(self, number: int, as_called: Lineup | None = None) -> None:
        lineup = as_called or decisions.find_heat(self.meeting.state, number)
        label = f"putting heat {number} off"
        self._decide(label, lambda now: decisions.postpone(self._unchanged(now, lineup)), number)
        tell(self.common, f"Heat {number} will be raced later.")

    def add(self, racers: Sequence[Racer]) -> None:
        notes = decisions.enter(self.meeting.state, racers)[1]
        names = listed(racer.name for racer in racers)
        self._reshuffle(f"adding {names}", lambda now: decisions.enter(now, racers)[0])
        tell(self.common, f"Added {names}.", [*notes, *self._fairness()])

    def drop(self, typed: Sequence[str]) -> None:
        state = self.meeting.state
        racers = list(dict.fromkeys(decisions.find_racer(state, name) for name in typed))
        names = listed(map(state.name, racers))

        def change(now: Tournament) -> list[Change]:
            begun = {racer for one in now.queue() if one.run for racer in one.racers}
            self.meeting.check_free([racer for racer in racers if racer in begun])
            return [change for racer in racers for change in decisions.withdraw(now, racer)]

        self._reshuffle(f"withdrawing {names}", change)
        tell(self.common, f"Withdrew {names}. Every result so far stands.", self._fairness())

    def rename(self, old: str, new: str) -> None:
        racer = decisions.find_racer(before := self.meeting.state, old)
        self._reshuffle(
            f"renaming {before.name(racer)}", lambda now: decisions.rename(now, racer, new)
        )
        tell(self.common, f"{before.name(racer)} is now {self.meeting.state.name(racer)}.")

    def final(self, size: int, *, cut_short: bool) -> None:
        self._reshuffle(
            "the final", lambda now: decisions.set_final(now, size, cut_short=cut_short)
        )
        first = sum(lineup.is_open for lineup in self.meeting.state.stage(final=False))
        text = f"The best {size} go to the final." if size else "There is no final."
        evening = f" Heats still to run first, so that all have raced equally often: {first}."
        tell(self.common, text + evening * bool(cut_short and first))

    def pick_final(self, typed: Sequence[str]) -> None:
        state = self.meeting.state
        racers = [decisions.find_racer(state, name) for name in typed]
        self._reshuffle("the picked final", lambda now: decisions.pick_final(now, racers))
        tell(self.common, f"The final is for {listed(map(state.name, racers))}.")

    def undo(self) -> None:
        tell(self.common, f"Took back {self.meeting.undo()}.")

    def show_schedule(self, most: int | None = None, notes: Sequence[str] = ()) -> None:
        if self.common.as_json:
            record = schedule_record(self.meeting.id, self.meeting.state)
            write_json([{**record, "notes": notes}])
        else:
            write_lines(tournaments.schedule_lines(self.meeting.state, most))

    def show_standings(self, *, with_praise: bool = True) -> None:
        state = self.meeting.state
        if self.common.as_json:
            write_json([standings_record(self.meeting.id, state)])
            return
        write_lines(tournaments.standings_lines(state))
        if not state.heats_left:
            say("")
            write_lines(tournaments.podium_lines(state, self.achievements() if with_praise else {}))

    def show_what_is_next(self) -> None:
        state = self.meeting.state
        if self.common.as_json:
            self.show_schedule()
        elif not state.heats_left:
            self.show_standings()
        elif deck := self.meeting.on_deck(None):
            say(f"On deck: heat {deck.heat.number}, {wording.against(state, deck)}.")

    def achievements(self) -> dict[int, str]:
        state, log = self.meeting.state, self.meeting.log
        racing, totals = find_game(state.rules.game).racing, defaultdict[int, Counter[str]](Counter)
        wanted = {
            one.run.game: one.run for one in state.lineups.values() if one.run and one.run.game
        }
        for game in summaries(log, game_ids(log, wanted)):
            if not isinstance(game, LogError):
                for racer, name in zip(wanted[game.uuid].lanes, game.names, strict=True):
                    totals[racer].update(game.figures.get(name, {}))
        return achievements(state, totals, racing.feats if racing else {})

    def _fairness(self) -> list[str]:
        return list(filter(None, [wording.fairness(self.meeting.state)]))

    def _unchanged(self, now: Tournament, lineup: Lineup) -> Lineup:
        current = decisions.find_heat(now, lineup.heat.number)
        if current.status == "begun":
            self.meeting.check_free(current.racers)
        if current != lineup:
            raise Illegal(f"Heat {lineup.heat.number} has just been changed at another table.")
        return current

    def _reshuffle(self, label: str, change: Callable[[Tournament], Sequence[Change]]) -> None:
        """Heats that are still to be run are expected to change, and get no mention."""
        self._decide(label, change, 0, lambda touch: touch.costs_a_result and touch.was_finished)

    def _decide(
        self,
        label: str,
        change: Callable[[Tournament], Sequence[Change]],
        about: int,
        matters: Callable[[AffectedHeat], bool] = lambda touch: True,
    ) -> None:
        """Shows the pairings that it touches before anything changes."""
        shown: list[AffectedHeat] = []
        while True:
            try:
                self.meeting.decide(
                    label, change, lambda all: [*filter(matters, all)] == shown, about
                )
                return
            except Unconfirmed as held:
                shown[:] = filter(matters, held.touched)
                tell(self.common, "That touches later heats:", [touch.text for touch in shown])
                if not (self.yes or can_ask(self.common)) and any(t.costs_a_result for t in shown):
                    raise
            question = Question("Go ahead?", "no", "", yes_or_no)
            if not self.yes and can_ask(self.common) and ask_alone(question) == "no":
                raise Illegal("Nothing has changed.")
