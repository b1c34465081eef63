"""What can happen in a race. The names of these classes and fields appear in JSON."""

from dataclasses import dataclass, field

from companion.api import Event
from companion.games.space_race.pilot_names import PilotNames

_NO_PILOTS = PilotNames()


@dataclass
class Briefed(Event):
    """One line of the briefing before the race."""

    topic: str
    text: str


@dataclass
class RoundBegun(Event):
    """A new round began."""

    round: int


@dataclass
class PhaseBegun(Event):
    """A new phase of the round began."""

    phase: str


@dataclass
class OrderRolled(Event):
    """A player threw for the player order."""

    player: str
    results: tuple[str, ...]
    order: tuple[str, ...]
    """Empty while throws are still to come."""


@dataclass
class OfShip(Event):
    """An event about one ship or mine."""

    ship: str
    pilots: PilotNames = field(default=_NO_PILOTS, kw_only=True, repr=False)
    """Only for putting the event into words, so it is no part of its data."""

    def data(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "pilots"}


@dataclass
class GatePassed(OfShip):
    """A ship passed a gate. `next_gate` is None at the finish."""

    gate: int
    next_gate: int | None
    new_lap: int | None


@dataclass
class Recharged(OfShip):
    """A ship recovered its upgrades' charges at the end of a lap."""


@dataclass
class Flew(OfShip):
    """A ship flew its manoeuvre."""

    colour: str
    too_stressed: bool
    stress: int
    strain: int


@dataclass
class Bumped(OfShip):
    """A ship ran into another."""

    loses_action: bool


@dataclass
class Acted(OfShip):
    """A ship took its action."""

    action: str
    cost: str | None
    failed: bool


@dataclass
class ActionDropped(OfShip):
    """An action that waited for obstacle dice is no longer allowed, and is not taken."""

    reason: str


@dataclass
class SpecialTaken(OfShip):
    """A ship took the race's special boost or barrel roll."""

    action: str
    failed: bool
    refunded: bool


@dataclass
class Locked(OfShip):
    """A ship took a lock, or gave one up."""

    target: str | None


@dataclass
class ObstacleMet(OfShip):
    """A ship flew through an obstacle, or landed on it."""

    obstacle: str
    consequences: tuple[str, ...]


@dataclass
class HazardRolled(OfShip):
    """A ship threw the die for an obstacle or a collision."""

    result: str
    tokens: str
    harmless: bool


@dataclass
class DeviceDropped(OfShip):
    """A ship dropped or launched a device."""

    left: int | None


@dataclass
class Scraped(OfShip):
    """A ship touched the narrow edge of a gate."""


@dataclass
class Damaged(OfShip):
    """A ship or mine suffered damage. `shields` and `hull` are what it has left."""

    shields_lost: int
    facedown: int
    faceup: int
    shields: int
    hull: int


@dataclass
class Destroyed(OfShip):
    """A ship was destroyed."""

    still_fires: bool


@dataclass
class Fled(OfShip):
    """A ship flew off the table."""

    returns: bool


@dataclass
class Spared(OfShip):
    """A mine's blast did not harm a ship, because it has not passed gate 1."""


@dataclass
class Respawned(OfShip):
    """A destroyed ship came back at the end of the round."""

    gate: int | None
    shields: int
    hull: int


@dataclass
class Adjusted(OfShip):
    """The players changed one of a ship's numbers or actions."""

    what: str
    now: int | str


@dataclass
class HeldFire(OfShip):
    """A ship or mine did not attack."""


@dataclass
class AttackDeclared(OfShip):
    """An attack's target, range and numbers of dice are settled."""

    target: str
    range: int
    attack_dice: int
    defence_dice: int


@dataclass
class DiceStand(OfShip):
    """What one side's dice show, after a throw or a change."""

    results: tuple[str, ...]
    spent: tuple[str, ...]
    clouded: bool = False
    """A gas cloud turned a blank into an evade."""


@dataclass
class Missed(OfShip):
    """An attack dealt no damage."""


@dataclass
class AttackReopened(Event):
    """The damage of the last attack was taken back, so that its dice can be changed."""


@dataclass
class MineExploded(Event):
    """A mine exploded, and leaves the table."""

    mine: str


@dataclass
class PlayerOut(Event):
    """A player has too few ships left to finish."""

    player: str


@dataclass
class Won(Event):
    """The race is over, and these players won."""

    players: tuple[str, ...]
