"""`check`: goes through the whole log, and says what it finds."""

from collections.abc import Iterator
from typing import Annotated

import typer

from companion.app.checking import Findings, best_copy, check_log, repair_log
from companion.engine.text import counted, listed
from companion.store.errors import LogError
from companion.store.log import Log
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, with_options
from companion.ui.cli.output.json_lines import Record, write_json
from companion.ui.cli.own_command import own_command
from companion.ui.terminal.charset import printable
from companion.ui.terminal.printing import say


@with_options(*FOR_THE_LOG)
def check(
    shared: SharedOptions,
    repair: Annotated[
        bool, typer.Option("--repair", help="Rebuild a damaged file from all that can be read.")
    ] = False,
) -> None:
    """Go through the whole log, and say what is damaged."""
    if not shared.log_path.exists() and not shared.as_json:
        say(f"There is no log at {shared.log_path} yet.")
        return
    findings = _findings(shared)
    if repair and not findings.has_sound_pages:
        kept = repair_log(shared.log_path)
        if not shared.as_json:
            say(f"The log was rebuilt. The damaged file is kept as {kept}.")
        findings = _findings(shared)
    if shared.as_json:
        write_json([_record(findings)])
    else:
        say(*_sentences(shared, findings))
        _show_way_back(shared, findings)
    if not findings.is_sound:
        raise typer.Exit(1)


def _findings(shared: SharedOptions) -> Findings:
    try:
        with Log(shared.log_path, writing=False) as log:
            return check_log(log)
    except LogError as failure:
        if failure.code == "log_damaged":  # Its remedy would be this very command.
            failure.code = "log_unreadable"
        raise


def _record(findings: Findings) -> Record:
    return {
        "type": "check",
        "sound": findings.is_sound,
        "games": findings.games,
        "tournaments": findings.tournaments,
        "damaged": [
            {"kind": one.kind, "id": one.number, "message": str(one)} for one in findings.damaged
        ],
        "needs_repair": not findings.has_sound_pages,
        "notes": [*findings.losses, *findings.notes],
        "backups": list(map(str, findings.backups)),
    }


def _sentences(shared: SharedOptions, findings: Findings) -> Iterator[str]:
    checked = f"{counted(findings.games, 'game')} and {counted(findings.tournaments, 'tournament')}"
    yield f"Checked {checked} in {shared.log_path}."
    for one in findings.damaged:
        yield f"{one.kind.capitalize()} {one.number} is damaged: {one.detail}."
    yield from (*findings.losses, *findings.notes)
    if findings.is_sound:
        yield "Everything is sound."
    elif 0 < len(findings.damaged) < findings.games + findings.tournaments:
        yield "The others are sound, and can be played and exported."
    if not findings.has_sound_pages:
        yield (
            "The file itself is damaged, so new moves may be refused. "
            "Quit every companion, and run this check again with --repair."
        )
    if findings.backups:
        copies = counted(len(findings.backups), "copy", "copies")
        yield f"The folder {findings.backups[0].parent} has {copies} of the log."


def _show_way_back(shared: SharedOptions, findings: Findings) -> None:
    if not findings.damaged:
        return
    if (found := best_copy(findings)) is None:
        say("No copy has what is damaged. If an export has it, import that.")
        return
    copy, sound = found
    say(f"To get back {listed(f'{one.kind} {one.number}' for one in sound)} from a copy:")
    log_option = ("--db", shared.db) if shared.db else ()
    print(printable(f"  {own_command('export', 'copy.jsonl', '--db', copy)}"))
    print(printable(f"  {own_command('import', 'copy.jsonl', *log_option)}"))
