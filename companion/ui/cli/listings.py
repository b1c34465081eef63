"""`show` and `games`: they read the log and take no lock, so they work during a game."""

from rich.text import Text

from companion.engine.text import counted, listed
from companion.games import find_game
from companion.store.errors import LogError
from companion.store.log import NO_GAMES, Log
from companion.store.rows import SavedGame
from companion.table.match import Match, game_of
from companion.table.phrases import numbered
from companion.table.reports import view_of, view_of_result
from companion.ui.cli.options import Common
from companion.ui.cli.output.json_lines import Record, status_of, write_json
from companion.ui.terminal.drawing.lines import paragraphs
from companion.ui.terminal.screen import message_lines
from companion.ui.terminal.transcript import say, standing_lines, text_width, write_lines


def show(common: Common, game_id: int | None, with_moves: bool) -> None:
    with Log(common.log_path, writing=False) as log:
        standing = log.saved_game(game_id)
        game, moves = game_of(standing.record, find_game), []
        if with_moves or not standing.result:
            match = Match.load(log, standing.record, find_game, playing=False)
            moves = [numbered(step) for step in match.head.since(0)] if with_moves else []
        view = view_of_result(standing, game.title) if standing.result else view_of(match)
    if common.as_json:
        notice = {"type": "notice", "topic": "moves", "message": "The moves", "details": moves}
        write_json([notice] * with_moves + [dict(status_of(view))])
        return
    width = text_width()
    lines: list[Text] = standing_lines(view, always_charts=True) + paragraphs(moves, width, hang=2)
    if view.last_move and not with_moves:
        lines += message_lines(view.last_move, view, width)
    write_lines(lines + paragraphs([f"Next: {view.prompt.text}"] if view.prompt else [], width))


def games(common: Common) -> None:
    with Log(common.log_path, writing=False) as log:
        found = list(log.saved_games())
    standings = [standing for standing in found if isinstance(standing, SavedGame)]
    if common.as_json:
        write_json(map(_record, standings))
    elif standings:
        write_lines(paragraphs(map(_line, standings), text_width(), hang=5))
    elif not found:
        say(NO_GAMES)
    for failure in found:
        if isinstance(failure, LogError):
            raise failure


def _record(standing: SavedGame) -> Record:
    record, result = standing.record, standing.result
    return {
        "type": "game",
        "id": record.id,
        "uuid": record.uuid,
        "game": record.game,
        "started": record.started_at.isoformat(),
        "players": record.names,
        "moves": standing.moves,
        "over": result is not None,
        "winners": result.outcome.winners if result else (),
    }


def _line(standing: SavedGame) -> str:
    record, result = standing.record, standing.result
    state = f"unfinished, {counted(standing.moves, 'move')}"
    if result:
        state = f"won by {listed(result.outcome.winners or ['nobody'])}"
    started = record.started_at.astimezone().strftime("%Y-%m-%d %H:%M")
    return f"{record.id:>3}  {started}  {record.game}  {', '.join(record.names) or 'bots'}: {state}"
