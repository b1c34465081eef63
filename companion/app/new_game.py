"""Writing the file that a game of somebody's own starts from."""

from pathlib import Path
from pkgutil import get_data

from companion.catalogue import OUR_GAMES, games_folder, is_file_name, key_for, sources
from companion.engine.errors import Illegal, file_error_reason
from companion.engine.seats import Seats
from companion.engine.text import quoted

_TITLES = Seats("game", default_names=("Snail Race",))
_TEMPLATE_TITLE = '"Race to the Flag"'


def write_new_game(name: str) -> Path:
    """In the games folder, unless `name` ends in .py. It never writes over a file."""
    is_a_path = is_file_name(name)
    title = _TITLES.check_name(Path(name).stem.replace("_", " ") if is_a_path else name, ())
    if not (key := key_for(title)):
        raise Illegal(f"{quoted(title)} has no letter or digit to name its file by.")
    if key in OUR_GAMES or (key in sources() and not is_a_path):
        raise Illegal(f"There is a game {key} already: choose another name.", "key_taken")
    file = Path(name) if is_a_path else games_folder() / f"{key.replace('-', '_')}.py"
    template = (get_data(__package__, "new_game_template.py") or b"").decode()
    title = title[0].upper() + title[1:]
    written = f'"{title}"' if title.replace(" ", "").isalnum() else repr(title)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(template.replace(_TEMPLATE_TITLE, written))
    except FileExistsError:
        raise Illegal(f"{file} is there already: choose another name.", "file_exists") from None
    except (OSError, ValueError) as error:
        reason = file_error_reason(error)
        raise Illegal(f"{file} cannot be written: {reason}.", "cannot_write") from None
    return file
