"""The commands that the players may give at any time, at either level of detail."""

from functools import lru_cache

from companion.api import CommandSpec, NumberArg, OptionArg
from companion.engine.aliases import Alias
from companion.engine.commands import Form, one_or_more
from companion.games.space_race.rules.adjustments import ADJUSTABLE
from companion.games.space_race.rules.apply_commands import NOTHING
from companion.games.space_race.rules.dice import MOST_DICE
from companion.games.space_race.rules.flying import ACTIONS, COLOURS, MOVES, SLAM
from companion.games.space_race.rules.obstacles import OBSTACLES
from companion.games.space_race.ships.card import MOST
from companion.games.space_race.state import SpaceRaceState

_MOST_NAMED = 12
_RESULTS = ("hit", "crit", "focus", "blank", "evade")


def commands(race: SpaceRaceState) -> tuple[CommandSpec, ...]:
    if race.phase == "over":
        return ()
    ships, mines = (tuple(thing.name for thing in things) for things in (race.ships, race.mines))
    return _commands(ships, mines, race.settings.gates, race.pilots.aliases)


@lru_cache(maxsize=8)
def _commands(
    ships: tuple[str, ...], mines: tuple[str, ...], gates: int, pilots: tuple[Alias, ...]
) -> tuple[CommandSpec, ...]:
    ship = OptionArg("ship", ships, aliases=pilots)
    thing = ship._replace(options=ships + mines)
    one, two = ships[0], ships[-1]
    return (
        _gate(ship, gates),
        _spec(
            "scrape",
            f"scrape {one}",
            "It touched a gate's narrow edge: 1 damage.",
            *_several((), ship),
        ),
        _damage(thing),
        _special(ship),
        _attack(thing, two),
        *([_mine(ship, len(mines))] if mines else []),
        _spec(
            "fly",
            f"fly {one} blue",
            "Its manoeuvre's colour, for stress and strain.",
            (ship, OptionArg("colour", COLOURS)),
        ),
        _action(ship),
        _obstacle(ship),
        _spec(
            "bump",
            f"bump {one} friend",
            "It ran into a friend or an enemy.",
            (ship,),
            (ship, OptionArg("into", ("friend", "enemy"))),
        ),
        _spec("device", f"device {one}", "It drops or launches a device.", (ship,)),
        _spec("flee", f"flee {one}", "It left the table.", (ship,)),
        _spec(
            "lock",
            f"lock {one} {two}",
            "It has a lock on that, or on none.",
            (ship, "on", OptionArg("target", (*ships, *mines, NOTHING), aliases=pilots)),
        ),
        _spec("repair", f"repair {one}", "A faceup card is turned down.", (ship,)),
        _set(ship),
        *_dice(),
    )


def _spec(name: str, example: str, meaning: str, *forms: Form) -> CommandSpec:
    return CommandSpec(name, f"{meaning} Like {example}.", forms, example)


def _several(start: Form, ship: OptionArg) -> list[Form]:
    return one_or_more(start, ship, min(len(ship.options), _MOST_NAMED))


def _word(key: str, *words: str) -> OptionArg:
    return OptionArg(key, words or (key,))


def _gate(ship: OptionArg, gates: int) -> CommandSpec:
    first, second, third = (NumberArg(f"number {n}", 1, gates) for n in range(3))
    how = _word("how", "backwards", "partly")
    return _spec(
        "gate",
        f"gate {ship.options[0]}",
        "These ships passed their next gates. After one ship you can give the gates' numbers.",
        *_several((), ship),
        (ship, first),
        (ship, first, second),
        (ship, first, second, third),
        (ship, how),
        (ship, first, how),
    )


def _damage(thing: OptionArg) -> CommandSpec:
    hits, crits = NumberArg("hits", 0, 99), NumberArg("crits", 0, 99)
    crit = _word("crit", "crits")
    return _spec(
        "damage",
        f"damage {thing.options[0]} 2",
        "It suffers that many hits. Add 1 crit for a crit as well.",
        (thing, hits, "hit", "hits"),
        (thing, crits, crit),
        (thing, hits, "hit", "hits", "and", crits, crit),
    )


def _special(ship: OptionArg) -> CommandSpec:
    form = (ship, _word("action", *MOVES, "roll", SLAM), "roll")
    return _spec(
        "special",
        f"special {ship.options[0]} boost",
        "It takes stress and strain for a boost or barrel roll. Add failed if it did.",
        form,
        (*form, _word("failed")),
    )


def _attack(thing: OptionArg, enemy: str) -> CommandSpec:
    pair = (thing, thing._replace(key="target"))
    shot = (*pair, "at", "range", NumberArg("range", 0, 3))
    cover = _word("cover", "obstructed", "gas")
    weapon = (_word("kind", "weapon", "ordnance"), NumberArg("dice", 1, MOST_DICE))
    return _spec(
        "attack",
        f"attack {thing.options[0]} {enemy} 2",
        "Referee a ship's or a mine's attack, at that range. "
        "Add obstructed or gas, and weapon N or ordnance N.",
        pair,
        shot,
        (*shot, cover),
        (*shot, *weapon),
        (*shot, cover, *weapon),
        (*shot, *weapon, cover),
    )


def _mine(ship: OptionArg, mines: int) -> CommandSpec:
    number = NumberArg("number", 1, mines)
    return _spec(
        "mine",
        f"mine 1 {ship.options[0]}",
        "That mine is set off, and these ships are at range 0-1 of it, or none.",
        *_several((number,), ship._replace(options=(*ship.options, NOTHING))),
    )


def _action(ship: OptionArg) -> CommandSpec:
    form = (ship, _word("action", *ACTIONS, "roll", SLAM), "roll")
    cost, failed = _word("cost", "red", "purple"), _word("failed")
    return _spec(
        "action",
        f"action {ship.options[0]} focus",
        "It takes its action. Add red, purple or failed if so.",
        form,
        (*form, cost),
        (*form, failed),
        (*form, cost, failed),
    )


def _obstacle(ship: OptionArg) -> CommandSpec:
    form = (ship, _word("kind", *OBSTACLES))
    return _spec(
        "obstacle",
        f"obstacle {ship.options[0]} asteroid",
        "It flew through an asteroid, debris or gas. Add landed if it did.",
        form,
        (*form, _word("landed")),
    )


def _set(ship: OptionArg) -> CommandSpec:
    what = _word("what", *ADJUSTABLE)
    return _spec(
        "set",
        f"set {ship.options[0]} stress 0",
        f"Change a number, to N or by +N or -N: {', '.join(ADJUSTABLE)}. "
        "Or boost or barrel to a colour.",
        (ship, what, NumberArg("to", 0, 999)),
        (ship, what, NumberArg("by", -MOST, MOST, signed=True)),
        (ship, _word("what", *MOVES), _word("colour", "white", "red", NOTHING)),
    )


def _dice() -> tuple[CommandSpec, CommandSpec]:
    change = (_word("old", *_RESULTS), "to", _word("new", *_RESULTS))
    return (
        _spec(
            "die",
            "die blank hit",
            "Turn a die of this attack, or of the one just made.",
            change,
            (_word("side", "attack", "defence"), *change),
        ),
        _spec(
            "dice",
            "dice +1",
            "Change how many dice are thrown next in this attack.",
            (NumberArg("to", 0, MOST_DICE),),
            (NumberArg("by", -MOST_DICE, MOST_DICE, signed=True),),
        ),
    )
