"""The organiser's keys, between two heats."""

from collections.abc import Awaitable, Callable, Sequence

from prompt_toolkit import PromptSession

from companion.app.tables.actions import Action, RaceHeat
from companion.app.tables.views import HeatCall
from companion.app.tournaments import actions
from companion.app.tournaments.views import TournamentView, tie_to_race_off
from companion.engine.errors import Refused
from companion.engine.text import listed
from companion.referee.actions import Confirm
from companion.tournament import decisions, lookup, wording
from companion.tournament.changes import Racer
from companion.tournament.decisions import checked_detail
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
    slip_question,
    yes_or_no,
)
from companion.ui.text.calls import is_late
from companion.ui.text.remedies import explain

_KEYS = "s standings   a add   d drop   f cut to the final   u undo   q quit"
FindSlips = Callable[[Sequence[str], Sequence[str]], Awaitable[dict[str, str]]]
"""As `likely_slips`, without the log."""


async def ask_organiser(
    call: HeatCall, tournament: TournamentView, find_slips: FindSlips
) -> Action | None:
    """Wait for the organiser's next key, and return its action. Raises `Quit`.

    None if nothing is to change, as after a look at the standings.
    """
    state, heat = tournament.state, call.heat
    if call.needs_yes:
        return Confirm(await _ask(Question("Go ahead?", "no", "", yes_or_no)) == "yes")
    say("")
    allowed = ["u"]
    if tie := tie_to_race_off(state):
        say(f"r: race off the tie between {tie}")
        allowed.append("r")
    if not state.heats_left:
        say("u undo   q quit")
        return await _change_tournament(await read_key(allowed), state, find_slips)
    allowed += ["s", "a", "d", "f"]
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
    return await _change_tournament(key, state, find_slips)


async def _change_tournament(key: str, state: Tournament, find_slips: FindSlips) -> Action | None:
    match key:
        case "s":
            print_standings(state, {})
        case "u":
            return actions.UndoDecision()
        case "r":
            return actions.RaceOffTies()
        case "a":
            if name := await _ask(Question("Who has arrived?", "", "Enter alone goes back.", str)):
                racer = await _ask_about_arrival(state, name, find_slips)
                return actions.AddRacers((racer,), asks_about_new_groups=True)
        case "d":
            if name := await _ask(Question("Who is leaving?", "", "Enter alone goes back.", str)):
                return actions.DropRacers((lookup.find_racer(state, name),))
        case "f":
            usual, read = str(state.rules.final or 2), a_number(0, decisions.MOST_RACERS)
            size = await _ask(Question("How many go to the final?", usual, "0 goes back.", read))
            if int(size):
                return actions.SetFinal(int(size), cut_short=True)
    return None


async def _ask_about_arrival(state: Tournament, name: str, find_slips: FindSlips) -> Racer:
    """Their number and their group, if the others have one and the list does not know them."""
    known = decisions.with_known_details(state, [Racer(name)])[0]
    if known in (*state.absent, *state.racers):
        return known
    for meant in (await find_slips([name], list(map(state.name, state.active)))).values():
        if await _ask(slip_question(name, meant)) == "yes":
            return await _ask_about_arrival(state, meant, find_slips)
    number = group = ""
    if any(racer.number for racer in state.racers):
        number = await _ask(
            Question("Which number?", "", "Enter alone gives none.", checked_detail)
        )
    if state.groups:
        advice = f"There are {listed(state.groups)}."
        group = await _ask(Question("Which group?", "", advice, checked_detail))
    return Racer(name, number, group)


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
