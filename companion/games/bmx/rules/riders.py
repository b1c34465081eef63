"""Who rides: the people, and the bots that take the free places."""

from companion.api import BadSetting
from companion.engine.text import counted, visible
from companion.games.bmx.settings import MOST_BIKES, BmxSettings

_COLOURS = ("Red", "Yellow", "Green", "Blue", "White", "Orange", "Pink", "Silver")


def bot_count(settings: BmxSettings, people: int) -> int:
    if settings.bots is not None:
        return settings.bots
    if settings.bot_names:
        return len(settings.bot_names)
    return (MOST_BIKES - people if people else 2) if settings.bots_only else 0


def bots(settings: BmxSettings, names: tuple[str, ...]) -> tuple[str, ...]:
    """The bots' names: their own, and then colours that nobody uses as a name.

    A bot also takes a colour if a person has its own name, as a tournament's racer may.
    """
    taken = {visible(name).split()[0] for name in names + settings.bot_names}
    colours = (f"{colour} bot" for colour in _COLOURS if visible(colour) not in taken)
    people = set(map(visible, names))
    named = [next(colours) if visible(name) in people else name for name in settings.bot_names]
    return (*named, *colours)[: bot_count(settings, len(names))]


def check_riders(settings: BmxSettings, names: tuple[str, ...]) -> None:
    """Refuse a race with too many bikes, with none, or with too few start positions."""
    _check_bot_names(settings, names)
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


def _check_bot_names(settings: BmxSettings, names: tuple[str, ...]) -> None:
    named, room = len(settings.bot_names), MOST_BIKES - len(names)
    if named > room:
        problem = f"cannot have {counted(named, 'name')} with {counted(len(names), 'rider')}"
        advice = f"a race has {MOST_BIKES} bikes, so give {room} at most"
        raise BadSetting("bot_names", problem, advice)
