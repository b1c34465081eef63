"""Whatever leaves the log or enters it: `export`, `import`, `share`, and a tournament's files."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from urllib.parse import quote

from companion.app.tournaments.stored import Meeting, read_decisions
from companion.engine.errors import Illegal, Unreadable
from companion.engine.racing import ranks_of
from companion.engine.text import counted, fold
from companion.games import find_game
from companion.store import transfer
from companion.store.log import Log
from companion.table.match import game_of
from companion.tournament.state import Tournament
from companion.ui.cli.options import Common
from companion.ui.cli.organiser import Organiser
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.output.tournaments import about, schedule_record, standings_record
from companion.ui.terminal.transcript import say
from companion.ui.text import exports, tournaments

_SHEETS = {
    "standings": tournaments.standings_sheet,
    "schedule": tournaments.schedule_sheet,
    "heats": tournaments.heats_sheet,
    "roster": tournaments.roster_sheet,
}
_FATES = {
    "added": "added",
    "continued": "brought up to date",
    "forked": "added as a second copy, having gone on differently here",
    "known": "here already",
}
_BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="


def list_tournaments(common: Common) -> None:
    with Log(common.log_path, writing=False) as log:
        found = sorted((one.id, one.state) for one in Meeting.every(log))
    if common.as_json:
        write_json(about(number, state, "tournament") for number, state in found)
    else:
        lines = [f"{number:>3}  {tournaments.summary(state)}" for number, state in found]
        say(*lines or ["There is no tournament yet."])


def export_tournament(organiser: Organiser, form: str | None, what: str, file: Path | None) -> None:
    common, number, state = organiser.common, organiser.meeting.id, organiser.meeting.state
    ending = (
        {".json": "json", ".html": "html", ".htm": "html"}.get(file.suffix.lower())
        if file
        else None
    )
    if common.as_json and not file and form not in (None, "json"):
        raise Illegal(f"--json prints only JSON: give --output FILE for the {form}.")
    form = form or ending or ("json" if common.as_json and not file else "csv")
    if form == "json":
        record = {
            **standings_record(number, state),
            **schedule_record(number, state),
        }
        sheet = tournaments.heats_sheet(state)
        runs = [dict(zip(map(str.lower, sheet.headings), row, strict=True)) for row in sheet.rows]
        text = json.dumps(record | {"type": "tournament", "runs": runs}) + "\n"
    elif form == "html":
        text = exports.as_html(state, {} if state.heats_left else organiser.achievements())
    else:  # Excel takes a file for UTF-8 only if it starts with this mark.
        text = "\ufeff" * bool(file) + exports.as_csv(_SHEETS[what](state))
    _write(common, file, [text])


def export_log(common: Common, file: Path | None) -> None:
    if file is None and sys.stdout.isatty():
        raise Illegal("Name a file to write, like companion export games.jsonl.")
    with Log(common.log_path, writing=False) as log:
        _write(common, file, (f"{line}\n" for line in transfer.export_lines(log)))


def import_log(common: Common, file: Path) -> None:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as stream:
            assert isinstance(stream, io.BufferedReader)
            is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            lines = io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", "replace")
            with Log(common.log_path) as log:
                counts = transfer.import_lines(log, lines, _check_tournament)
    except OSError as error:
        raise Unreadable(f"The file {file} cannot be read: {error.strerror}.") from None
    except Unreadable as trouble:
        raise Unreadable(f"The file {file} {trouble}") from None
    if common.as_json:
        fates = {
            f"{kind}s": {fate: counts[kind, fate] for fate in _FATES}
            for kind in ("game", "tournament")
        }
        write_json([{"type": "import", **fates}])
    else:
        told = [f"{counted(count, kind)} {_FATES[fate]}." for (kind, fate), count in counts.items()]
        say(*told or ["That log is empty."])


def share(common: Common, game_id: int | None) -> None:
    with Log(common.log_path, writing=False) as log:
        standing = log.saved_game(game_id)
        record, result = standing.record, standing.result
        if result is None:
            raise Illegal(f"Game {record.id} is not over: finish it with companion resume.")
        ended = log.last_played_at(record.id).astimezone(UTC)
    game, ranks = game_of(record, find_game), ranks_of(result.outcome.places)
    play = {
        "sourceName": "companion",
        "sourcePlayId": record.uuid,
        "playDate": f"{ended:%Y-%m-%d %H:%M:%S}",
        "durationMin": round((ended - record.started_at).total_seconds() / 60),
        "board": result.board.course,
        "comments": result.outcome.summary,
        "game": {
            "name": game.title,
            "sourceGameId": game.key,
            "highestWins": True,
            "noPoints": True,
        },
        "players": [
            {"name": name, "sourcePlayerId": fold(name), "startPlayer": not seat}
            | {"winner": ranks.get(name) == 1, "rank": ranks.get(name, 0)}
            for seat, name in enumerate(dict.fromkeys((*record.names, *ranks)))
        ],
    }
    link = _BG_STATS + quote(json.dumps(play, separators=(",", ":")), safe="")
    if common.as_json:
        write_json([{"type": "link", "url": link}])
    else:
        print(link)


def _check_tournament(bodies: Sequence[str]) -> None:
    tournaments.standings_sheet(Tournament.replay(read_decisions(bodies)))


def _write(common: Common, file: Path | None, parts: Iterable[str]) -> None:
    """A file is replaced only by a whole one, and the log never."""
    if file is None or str(file) == "-":
        sys.stdout.buffer.writelines(part.encode() for part in parts)
        sys.stdout.flush()
        return
    target = file.resolve()
    if str(target).removesuffix("-wal").removesuffix("-shm") == str(common.log_path.resolve()):
        raise Illegal(f"{file} is the log itself: name another file.")
    is_special = target.exists() and not target.is_file()
    draft = file if is_special else target.with_name(f".{target.name}.{os.getpid()}")
    try:
        with draft.open("wb") as stream:
            stream.writelines(part.encode() for part in parts)
        if not is_special:
            draft.replace(target)
    except OSError as error:
        raise Illegal(f"{file} cannot be written: {error.strerror}.") from None
    finally:
        if not is_special:
            with suppress(OSError):
                draft.unlink()
    if not (common.as_json or is_special):
        say(f"Wrote {file}.")
