"""Who rides: the people, and the bots that take the free places."""

from companion.api import BadSetting, counted, visible
from companion.games.bmx.settings import MOST_BIKES, BmxSettings

_COLOURS = ("Red", "Yellow", "Green", "Blue", "White", "Orange", "Pink", "Silver")


def bot_count(settings: BmxSettings, people: int) -> int:
    if settings.bots is not None:
        return settings.bots
    return (MOST_BIKES - people if people else 2) if settings.bots_only else 0


def bots(settings: BmxSettings, names: tuple[str, ...]) -> tuple[str, ...]:
    """The bots' names. They are colours, leaving out any that a person uses as a name."""
    taken = {visible(name).split()[0] for name in names}
    free = [f"{colour} bot" for colour in _COLOURS if visible(colour) not in taken]
    return tuple(free[: bot_count(settings, len(names))])


def check_riders(settings: BmxSettings, names: tuple[str, ...]) -> None:
    """Refuse a race with too many bikes, with none, or with too few start positions."""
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
