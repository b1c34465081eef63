"""Who rides: the people, and the bots that fill the field."""

from companion.engine.errors import BadSetting
from companion.engine.text import counted, visible
from companion.games.bmx.settings import MOST_BIKES, BmxSettings

_COLOURS = ("Red", "Yellow", "Green", "Blue", "White", "Orange", "Pink", "Silver")


def bot_count(settings: BmxSettings, people: int) -> int:
    if settings.bots is not None:
        return settings.bots
    return (MOST_BIKES - people if people else 2) if settings.bots_only else 0


def bots(settings: BmxSettings, names: tuple[str, ...]) -> tuple[str, ...]:
    """A colour that a person goes by is left to that person."""
    taken = {visible(name).split()[0] for name in names}
    free = [f"{colour} bot" for colour in _COLOURS if visible(colour) not in taken]
    return tuple(free[: bot_count(settings, len(names))])


def check_field(settings: BmxSettings, names: tuple[str, ...]) -> None:
    count, room = bot_count(settings, len(names)), MOST_BIKES - len(names)
    if count > room:
        problem = f"cannot be {count} with {counted(len(names), 'rider')}"
        raise BadSetting("bots", problem, f"a race has {MOST_BIKES} bikes, so use {room} at most")
    if not count and (settings.bots_only or not names):
        raise BadSetting("bots", "cannot be 0", "there would be nobody to move, so have a bot")
    bikes, places = len(names) + count, len(settings.start_positions)
    if places < bikes and not settings.bots_only:
        problem = f"has room for {counted(places, 'bike')}, not {bikes}"
        raise BadSetting("start_positions", problem, "give a position for each, like 0 0 -1 -1")
