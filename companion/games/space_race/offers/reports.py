"""What can be reported about each ship and mine, and about an attack's dice."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import product

from companion.api import Command, NumberArg
from companion.engine.offers import Offer, Option, OptionGroup
from companion.engine.text import counted
from companion.games.space_race.charge_names import CHARGE_NAMES
from companion.games.space_race.rules.adjustments import ADJUSTABLE, amount_of
from companion.games.space_race.rules.apply_commands import NOTHING
from companion.games.space_race.rules.dice import ATTACK_DIE, DEFENCE_DIE, MOST_DICE
from companion.games.space_race.rules.flying import ACTION_NAMES, ACTIONS, COLOURS, MOVES, SLAM
from companion.games.space_race.rules.obstacles import OBSTACLES
from companion.games.space_race.state import Attack, Ship, SpaceRaceState

Part = OptionGroup | NumberArg
_NAMES = {
    **ACTION_NAMES,
    **CHARGE_NAMES,
    SLAM: "SLAM",
    "faceup": "faceup cards",
    "gates": "gates passed",
    "max-hull": "full hull",
    "max-shields": "full shields",
}


def label_of(key: str) -> str:
    name = _NAMES.get(key, key.replace("-", " "))
    return name[0].upper() + name[1:]


def reports(race: SpaceRaceState) -> tuple[Offer, ...]:
    if race.phase == "over":
        return ()
    return (
        *(offer for ship in race.ships if not ship.out for offer in _of_ship(race, ship)),
        *(offer for mine in race.live_mines for offer in _of_mine(race, mine)),
        *_of_dice(race),
    )


def _offer(about: str, label: str, command: str, *parts: Part, symbol: str = "") -> Offer:
    """Those without a symbol are the rare ones."""
    return Offer(label, Command(command, {"ship": about}), parts, about, symbol, not symbol)


def _one_of(title: str, key: str, values: Iterable[str]) -> OptionGroup:
    return OptionGroup(title, tuple(Option(label_of(value), {key: value}) for value in values))


def _optional(key: str, labels: Mapping[str, str]) -> OptionGroup:
    options = tuple(Option(label, {key: value}) for value, label in labels.items())
    return OptionGroup("", options, least=0)


def _others(race: SpaceRaceState, name: str, key: str) -> tuple[Option, ...]:
    """The other players' ships come first, then the mines, and a player's own ships last."""
    owner = ship.player if (ship := race.find_ship(name)) else ""
    ships = [other for other in race.ships if other.is_flying and other.name != name]
    things = [
        *(other.name for other in ships if other.player != owner),
        *(mine for mine in race.live_mines if mine != name),
        *(other.name for other in ships if other.player == owner),
    ]
    return tuple(Option(race.pilots.label(thing), {key: thing}) for thing in things)


def _of_ship(race: SpaceRaceState, ship: Ship) -> Iterator[Offer]:
    offer, failed = partial(_offer, ship.name), _optional("failed", {"failed": "It failed"})
    if not race.has_finished(ship):
        gate = f"Gate {race.settings.gate_after(ship.gates)}"
        if ship.is_flying:
            yield offer(gate, "gate", symbol="gate")
        else:
            yield offer(f"{gate}, in its last move", "gate")
    if ship.is_flying:
        yield offer("Scrape", "scrape", symbol="scrape")
        yield from _of_fighting(race, ship.name)
        yield offer("Special move", "special", _one_of("", "action", (*MOVES, SLAM)), failed)
        landed = _optional("landed", {"landed": "It landed on it"})
        yield offer("Obstacle", "obstacle", _one_of("", "kind", OBSTACLES), landed)
        yield offer("Bump", "bump", _one_of("What did it run into?", "into", ("enemy", "friend")))
        yield offer("Manoeuvre", "fly", _one_of("Which colour?", "colour", COLOURS))
        cost = _optional("cost", {"red": "It is red", "purple": "It is purple"})
        yield offer("Action", "action", _one_of("", "action", (*ACTIONS, SLAM)), cost, failed)
        locks = (*_others(race, ship.name, "target"), Option("No lock", {"target": NOTHING}))
        yield offer("Lock", "lock", OptionGroup("On what?", locks))
        yield offer("Device dropped", "device")
        yield offer("Card repaired", "repair")
        yield offer("Left the table", "flee")._replace(question="Has it flown off the table?")
        colours = _one_of("Its colour", "colour", ("white", "red", NOTHING))
        yield offer("Change an action", "set", _one_of("Which?", "what", MOVES), colours)
    elif ship.destroyed_at is not None:  # It may still fire.
        yield _attack(race, ship.name)
    numbers = tuple(
        Option(label_of(what), {"what": what}, numbers={"to": amount_of(ship, what)})
        for what in ADJUSTABLE
    )
    yield offer("Change a number", "set", OptionGroup("Which?", numbers), NumberArg("to", 0, 999))


def _attack(race: SpaceRaceState, name: str) -> Offer:
    targets = OptionGroup("Whom does it attack?", _others(race, name, "target"))
    return _offer(name, "Attack", "attack", targets, symbol="lock")


def _of_fighting(race: SpaceRaceState, name: str) -> Iterator[Offer]:
    amounts = tuple(
        Option(_damage_in_words(hits, crits), {"hits": hits, "crits": crits, "crit": "crits"})
        for crits, hits in product(range(3), range(5))
        if hits or crits
    )
    yield _offer(name, "Damage", "damage", OptionGroup("How much?", amounts), symbol="faceup")
    yield _attack(race, name)
    heavy = Command("damage", {"ship": name, "crit": "crits"})
    numbers = NumberArg("hits", 0, 99), NumberArg("crits", 0, 99)
    yield Offer("Heavy damage", heavy, numbers, name, is_rare=True)


def _damage_in_words(hits: int, crits: int) -> str:
    parts = (counted(count, noun) for count, noun in ((hits, "hit"), (crits, "crit")) if count)
    return ", ".join(parts)


def _of_mine(race: SpaceRaceState, mine: str) -> Iterator[Offer]:
    flying = [ship.name for ship in race.ships if ship.is_flying]
    options = [Option(race.pilots.label(name), {"ship": name}) for name in flying]
    options.append(Option("No ship", {"ship": NOTHING}))
    near = OptionGroup("Which ships are at range 0-1?", tuple(options), most=len(options))
    number = race.mines.index(race.mine(mine)) + 1
    yield Offer("Set off", Command("mine", {"number": number}), (near,), mine, "mine")
    yield from _of_fighting(race, mine)


def _of_dice(race: SpaceRaceState) -> Iterator[Offer]:
    """For the abilities that turn a die, or add one, in this attack or the one just made."""
    attack = next(iter((race.before_damage or race).tasks), None)
    if not isinstance(attack, Attack):
        return
    for side, results, die in (
        ("attack", attack.attack_dice, ATTACK_DIE),
        ("defence", attack.defence_dice, DEFENCE_DIE),
    ):
        if results:
            old = _one_of("It shows", "old", dict.fromkeys(results))
            new = _one_of("Turn it to", "new", dict.fromkeys(die))
            label = f"Turn {'an' if side == 'attack' else 'a'} {side} die"
            yield Offer(label, Command("die", {"side": side}), (old, new), is_rare=True)
    counts = tuple(Option(str(count), {"to": count}) for count in range(MOST_DICE + 1))
    how_many = OptionGroup("How many are thrown next?", counts)
    yield Offer("More or fewer dice", Command("dice", {}), (how_many,), is_rare=True)
