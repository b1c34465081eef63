"""Games that are not ours, as their authors would keep them."""

from pathlib import Path

from companion.catalogue import games_folder

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PIG = EXAMPLES / "pig.py"
WINNING_TURN = ["6", "5", "hold"]
"""With a target of 10."""


def pig_with(old="", new=""):
    """The code of the example, with one piece of it replaced."""
    code = PIG.read_text("utf-8")
    assert old in code
    return code.replace(old, new, 1)


def put_in_folder(code, name="pig.py"):
    games_folder().mkdir(parents=True, exist_ok=True)
    (file := games_folder() / name).write_text(code, "utf-8")
    return file
