"""What the desk says as it calls a heat."""

from datetime import datetime, timedelta

from companion.app.tournaments.stored import Meeting
from companion.engine.text import counted
from companion.games import find_game
from companion.table.match import Match
from companion.tournament import party, wording
from companion.tournament.state import Lineup, Tournament

_GRACE_MINUTES = 2


def finish_time(state: Tournament) -> datetime:
    game = find_game(state.rules.game)
    assert game.racing is not None
    guess = game.racing.seconds(game.settings.read(state.rules.settings), state.rules.lanes)
    return datetime.now() + timedelta(seconds=party.seconds_left(state, guess))


def progress(meeting: Meeting) -> str:
    state = meeting.state
    end, left = finish_time(state), counted(party.heats_to_come(state), "heat")
    text = f"{state.rules.title}: {left} to go. Done at about {end:%H:%M}."
    if state.rules.minutes is None:
        return text
    began = datetime.fromisoformat(meeting.decisions[0].at)
    late = int((end.astimezone() - began).total_seconds() // 60) - state.rules.minutes
    return text + f" That is {late:,} minutes late: f cuts it short." * (late > _GRACE_MINUTES)


def call_lines(meeting: Meeting, called: Lineup) -> list[str]:
    state, deck = meeting.state, meeting.on_deck(called)
    remark, names = wording.remark(state, called), wording.lane_names(state, called)
    lines = [f"Heat {called.heat.number}{f' ({remark})' * bool(remark)}:"]
    lines += [f"  Lane {lane}: {name}" for lane, name in enumerate(names, 1)]
    return lines + ([f"On deck: {wording.against(state, deck)}."] if deck else [])


def where_the_pieces_stand(meeting: Meeting, called: Lineup) -> list[str]:
    if not called.run:
        return []
    record = meeting.log.saved_game(meeting.log.id_of(called.run.game)).record
    match = Match.load(meeting.log, record, find_game, playing=False)
    rows = match.game.board(match.head.state).rows
    return ["It was interrupted.", *(f"Put {row.name} {row.where}." for row in rows if row.where)]
