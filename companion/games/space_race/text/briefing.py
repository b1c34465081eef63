"""What is said before the race: the checklist, the ships, advice, and the rules."""

from companion.engine.text import counted, listed
from companion.games.space_race.events import Briefed
from companion.games.space_race.rules import order
from companion.games.space_race.settings import SpaceRaceSettings
from companion.games.space_race.ships.card import Card
from companion.games.space_race.state import SpaceRaceState

_ADVISED_POINTS = range(50, 81)
_SMALL_SCALE = 20
"""A ship of so few points is on a scale of 20 or 50, on which the advice says nothing."""
_ADVISED_FLEETS = {(4, 1, 1), (5, 1, 1), (6, 1, 1), (2, 2, 1), (3, 2, 1), (2, 3, 2)}
"""Players, ships each, and ships to finish."""


def briefing(race: SpaceRaceState) -> list[Briefed]:
    placing = listed(ship.name for ship in order.ascending(race))
    start = f"Place the ships straight behind gate 1, at range 1-2, in this order: {placing}."
    steps = enumerate([*_checklist(race.settings), start], 1)
    fleets: dict[Card, list[str]] = {}
    for ship in race.ships:
        fleets.setdefault(ship.card, []).append(ship.name)
    return [
        *(Briefed("checklist", f"{number}. {step}") for number, step in steps),
        *(
            Briefed("ships", f"{listed(names)}: {_describe(card)}.")
            for card, names in fleets.items()
        ),
        *(Briefed("ships", text) for text in _short_fleets(race)),
        *(Briefed("advice", f"Advice only: {advice}") for advice in _advice(race)),
    ]


def course(settings: SpaceRaceSettings) -> str:
    gates = counted(settings.gates, "gate")
    return f"{settings.laps} laps of {gates}" if settings.laps > 1 else gates


def explain(settings: SpaceRaceSettings) -> tuple[str, ...]:
    hull = "1 hull" if settings.respawn_hull == "one" else "its full hull"
    refund = (
        "boost or barrel roll" if settings.special_refund == "either" else "action of that kind"
    )
    mines = (
        "A mine has attack 2, agility 1 and hull 2, and attacks the nearest ship after all ships. "
        "It explodes when a ship touches it or it is destroyed: 1 damage to each ship at range 0-1."
    )
    return (
        f"Play X-Wing {settings.edition} as usual, and race through {course(settings)}.",
        *_checklist(settings),
        "Every ship must pass wholly through every gate, in order and in its direction.",
        "Until it has passed gate 1, a ship cannot attack, or drop or launch a device.",
        "A ship or template that overlaps a gate's narrow edge suffers 1 damage.",
        "As its activation ends, a ship may take 1 stress and 1 strain to boost or barrel roll. "
        f"With a white {refund} of its own it loses the stress again. SLAM is a boost.",
        *([mines] if settings.mines else []),
        "As the End Phase starts, the ship that is farthest past the finish wins, "
        "if enough of its player's ships have finished.",
        f"Then each destroyed ship comes back in front of its last gate, "
        f"with its shields and {hull}.",
        "An eight-sided die can stand in. Attack: 1-3 hit, 4 crit, 5-6 focus, 7-8 blank. "
        "Defence: 1-3 evade, 4-5 focus, 6-8 blank.",
    )


def _checklist(settings: SpaceRaceSettings) -> list[str]:
    finish = (
        "Gate 1 is also the finish"
        if settings.start_is_finish
        else f"Gate {settings.gates} is the finish"
    )
    mines = (
        f"Place {counted(settings.mines, 'mine')} in the same way, as numbered objective tokens."
    )
    return [
        f"Lay out {counted(settings.gates, 'gate')} from range-2 rulers, "
        f"each with a number and a direction. {finish}.",
        "Place obstacles: not within range 1 of each other, on a gate's narrow edge, "
        "or in the set-up area.",
        *([mines] if settings.mines else []),
    ]


def _describe(card: Card) -> str:
    numbers = [
        f"{key} {getattr(card, key)}"
        for key in ("initiative", "attack", "agility", "hull", "shields")
    ]
    moves = [
        f"{colour} {name}"
        for colour, name in ((card.boost, "boost"), (card.barrel, "barrel roll"))
        if colour != "none"
    ]
    more = []
    if card.force:
        more.append(f"Force {card.force}")
    if card.points:
        more.append(f"{card.points} points")
    return ", ".join([card.label, *numbers, *moves, *more])


def _short_fleets(race: SpaceRaceState) -> list[str]:
    wanted = race.settings.ships_per_player or 0
    return [
        f"{player} flies only {counted(size, 'ship')}, although each may fly {wanted}."
        for player in race.players
        if (size := len(race.fleet(player))) < wanted
    ]


def _advice(race: SpaceRaceState) -> list[str]:
    advice = []
    sizes = {ship.card.size for ship in race.ships}
    if sizes != {"small"}:
        advice.append(
            f"the race is fairest with small ships for everybody, "
            f"and these are {listed(sorted(sizes))}."
        )
    unusual = [
        ship.name
        for ship in race.ships
        if ship.card.points > _SMALL_SCALE and ship.card.points not in _ADVISED_POINTS
    ]
    if unusual:
        advice.append(f"ships of about 65 points race best, unlike {listed(unusual)}.")
    formats = {
        (len(race.players), len(race.fleet(player)), race.to_finish) for player in race.players
    }
    if len(formats) > 1 or not formats <= _ADVISED_FLEETS:
        advice.append(
            "4-6 players usually fly one ship each, 2-3 fly two of which one must finish, "
            "or 2 fly three of which two must."
        )
    return advice
