"""The organiser's keys, between two heats."""

from prompt_toolkit import PromptSession

from companion.app.tables.actions import Action, RaceHeat
from companion.app.tables.views import HeatCall
from companion.app.tournaments import actions
from companion.app.tournaments.views import TournamentView
from companion.engine.errors import Refused
from companion.referee.actions import Confirm
from companion.tournament import decisions, wording
from companion.tournament.changes import Racer
from companion.tournament.state import Lineup, Tournament
from companion.ui.terminal.calls import print_standings
from companion.ui.terminal.one_key import ENTER, read_key
from companion.ui.terminal.printing import say
from companion.ui.terminal.questions import (
    Question,
    Quit,
    a_number,
    read_answer,
    show_question,
    yes_or_no,
)
from companion.ui.text.calls import is_late
from companion.ui.text.remedies import explain

_KEYS = "s standings   a add   d drop   f cut to the final   u undo   q quit"


async def ask_organiser(call: HeatCall, tournament: TournamentView) -> Action | None:
    """Wait for the organiser's next key, and return its action. Raises `Quit`.

    None if nothing is to change, as after a look at the standings.
    """
    state, heat = tournament.state, call.heat
    if call.needs_yes:
        return Confirm(await _ask(Question("Go ahead?", "no", "", yes_or_no)) == "yes")
    if not state.heats_left:
        say("", "u undo   q quit")
        await read_key("u")
        return actions.UndoDecision()
    allowed = ["s", "a", "d", "f", "u"]
    say("")
    if is_late(tournament):
        say("To finish sooner, press f.")
    if heat:
        lanes = len(heat.racers)
        say(f"Enter: race   l: not here, race later   1-{lanes}: that lane won on another track")
        allowed += [ENTER, "l", *(str(lane + 1) for lane in range(lanes))]
    say(_KEYS)
    key = await read_key(allowed)
    if heat and key == ENTER:
        return RaceHeat(heat)
    if heat and key == "l":
        return actions.PostponeHeat(heat)
    if heat and key.isdecimal():
        return await _ask_finishing_order(heat, int(key))
    return await _change_tournament(key, state)


async def _change_tournament(key: str, state: Tournament) -> Action | None:
    match key:
        case "s":
            print_standings(state, {})
        case "u":
            return actions.UndoDecision()
        case "a":
            if name := await _ask(Question("Who has arrived?", "", "Enter alone goes back.", str)):
                return actions.AddRacers((Racer(name),))
        case "d":
            if name := await _ask(Question("Who is leaving?", "", "Enter alone goes back.", str)):
                return actions.DropRacers((decisions.find_racer(state, name),))
        case "f":
            usual, read = str(state.rules.final or 2), a_number(0, decisions.MOST_RACERS)
            size = await _ask(Question("How many go to the final?", usual, "0 goes back.", read))
            if int(size):
                return actions.SetFinal(int(size), cut_short=True)
    return None


async def _ask_finishing_order(heat: Lineup, winning_lane: int) -> actions.RecordHeat:
    left = {str(lane): racer for lane, racer in enumerate(heat.racers, 1)}
    order = [left.pop(str(winning_lane))]
    while len(left) > 1:
        say(f"Which lane came {wording.ordinal(len(order) + 1)}? Enter: the rest share a place")
        if (key := await read_key([*left, ENTER], pause=0)) == ENTER:
            break
        order.append(left.pop(key))
    return actions.RecordHeat(heat, actions.finishing_order(heat, order))


async def _ask(question: Question) -> str:
    """As `questions.ask_alone`, but the tables and the pages go on meanwhile."""
    shown = show_question(question)
    while True:
        try:
            line = await PromptSession[str]().prompt_async(shown, set_exception_handler=False)
            return read_answer(question, line)
        except (EOFError, KeyboardInterrupt):
            raise Quit from None
        except Refused as refusal:
            say(explain(refusal))
