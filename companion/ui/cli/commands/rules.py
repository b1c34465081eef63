"""The `rules` commands: saving house rules under a name, and passing them on."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from companion.app import rule_books
from companion.app.fairness import Verdict, verdict_on_rules
from companion.app.files import read_small_file
from companion.app.games import last_setup
from companion.app.rule_books import RuleBook
from companion.catalogue import find_game, sources
from companion.engine.errors import Illegal, Refused
from companion.engine.game import AnyGame
from companion.engine.odds import Given
from companion.store.log import Log
from companion.ui.cli.agreeing import once_agreed, tell_about_records
from companion.ui.cli.options import FOR_THE_LOG, SharedOptions, Yes, command_group, with_options
from companion.ui.cli.output.files import write_out
from companion.ui.cli.output.json_lines import write_json
from companion.ui.cli.setting_options import GameKey, GivenSettings, game_named, with_settings
from companion.ui.terminal.printing import say, warn
from companion.ui.terminal.questions import Quit
from companion.ui.text.fairness import suggestion_lines

Name = Annotated[str, typer.Argument(metavar="NAME")]

app = command_group("rules", "Keep house rules in rule books, and pass them on.")


@app.callback(invoke_without_command=True)
@with_options(*FOR_THE_LOG)
def rules(shared: SharedOptions, context: typer.Context) -> None:
    """With no command, it lists the rule books."""
    if context.invoked_subcommand:
        return
    books, failures = rule_books.all_books()
    for book in books:
        try:
            if book.game in sources():
                _show(shared, book)
            else:
                warn(f"{book.name} is for the game {book.game}, whose code is not here.")
        except Refused as failure:
            failures.append(Illegal(f"{book.game}, {book.name}: {failure}"))
    if not (books or shared.as_json):
        say("There is no rule book yet: save one with companion rules save.")
    warn(*map(str, failures))
    if failures:
        raise typer.Exit(1)


@app.command()
@with_options(*FOR_THE_LOG)
@with_settings("play")
def save(
    shared: SharedOptions, settings: GivenSettings, game: GameKey, name: Name, yes: Yes = False
) -> None:
    """Save settings as a rule book. If you give none, it takes those of the last game."""
    chosen = game_named(game)
    house_rules = settings.house_rules(chosen)
    if not (given := house_rules.given):
        with Log(shared.log_path, writing=False) as log:
            if (last := last_setup(log, chosen)) is None:
                text = f"{chosen.title} has not been played yet, so give its settings with --set."
                raise Illegal(text)
        given = last.settings.data()
    with house_rules.naming_files(), suppress(Quit):
        saving = partial(rule_books.save_book, chosen, name, given)
        _show(shared, once_agreed(shared, saving, yes=yes), "Saved ")
        if not shared.as_json:
            _say_who_is_favoured(chosen, given)


@app.command()
@with_options(*FOR_THE_LOG)
def export(
    shared: SharedOptions,
    game: GameKey,
    name: Name,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: print it.")
    ] = None,
) -> None:
    """Write a rule book as a file, to pass on."""
    book = rule_books.find_book(game_named(game), name)
    write_out(shared, output, [read_small_file(book.file, book.named)])


@app.command("import")
@with_options(*FOR_THE_LOG)
def import_(
    shared: SharedOptions, file: Annotated[Path, typer.Argument(metavar="FILE")], yes: Yes = False
) -> None:
    """Add a rule book that somebody has passed on."""
    named = f"rules file {file}"
    importing = partial(rule_books.import_book, read_small_file(file, named), named)
    with suppress(Quit):
        _show(shared, once_agreed(shared, importing, yes=yes), "Added ")


@app.command()
@with_options(*FOR_THE_LOG)
def delete(shared: SharedOptions, game: GameKey, name: Name, yes: Yes = False) -> None:
    """Delete a rule book."""
    book = rule_books.find_book(game_named(game), name)
    with suppress(Quit):
        once_agreed(shared, partial(rule_books.delete_book, book), yes=yes)
        tell_about_records(shared, f"Deleted the {book.named}.")


def _say_who_is_favoured(game: AnyGame, given: Given) -> None:
    try:
        verdict = verdict_on_rules(game, game.settings.read(given))
    except Refused as refusal:  # It may still suit a longer race, or a tournament.
        verdict = Verdict(f"Who is favoured cannot be worked out. {refusal}")
    if verdict:
        say(verdict.text, *suggestion_lines(verdict))


def _show(shared: SharedOptions, book: RuleBook, done: str = "") -> None:
    given = book.given(game := find_game(book.game))
    if shared.as_json:
        write_json([{"type": "rule_book", "game": book.game, "name": book.name, "settings": given}])
    else:
        say(f"{done}{book.name}, for {book.game}: {rule_books.in_words(game, given)}")
