from dataclasses import dataclass

from companion.engine.events import Event


@dataclass(frozen=True)
class Briefed(Event):
    topic: str
    text: str


@dataclass(frozen=True)
class RoundBegun(Event):
    round: int


@dataclass(frozen=True)
class PhaseBegun(Event):
    phase: str


@dataclass(frozen=True)
class OrderRolled(Event):
    player: str
    results: tuple[str, ...]
    order: tuple[str, ...]
    """Empty while throws are still to come."""


@dataclass(frozen=True)
class _OfShip(Event):
    ship: str


@dataclass(frozen=True)
class GatePassed(_OfShip):
    gate: int
    next_gate: int | None
    new_lap: int | None


@dataclass(frozen=True)
class Recharged(_OfShip):
    pass


@dataclass(frozen=True)
class Flew(_OfShip):
    colour: str
    too_stressed: bool
    stress: int
    strain: int


@dataclass(frozen=True)
class Bumped(_OfShip):
    loses_action: bool


@dataclass(frozen=True)
class Acted(_OfShip):
    action: str
    cost: str | None
    failed: bool


@dataclass(frozen=True)
class ActionDropped(_OfShip):
    reason: str


@dataclass(frozen=True)
class SpecialTaken(_OfShip):
    action: str
    failed: bool
    refunded: bool


@dataclass(frozen=True)
class Locked(_OfShip):
    target: str | None


@dataclass(frozen=True)
class ObstacleMet(_OfShip):
    obstacle: str
    consequences: tuple[str, ...]


@dataclass(frozen=True)
class HazardRolled(_OfShip):
    result: str
    tokens: str
    harmless: bool


@dataclass(frozen=True)
class DeviceDropped(_OfShip):
    left: int | None


@dataclass(frozen=True)
class Scraped(_OfShip):
    pass


@dataclass(frozen=True)
class Damaged(_OfShip):
    shields_lost: int
    facedown: int
    faceup: int
    shields: int
    hull: int


@dataclass(frozen=True)
class Destroyed(_OfShip):
    still_fires: bool


@dataclass(frozen=True)
class Fled(_OfShip):
    returns: bool


@dataclass(frozen=True)
class Spared(_OfShip):
    pass


@dataclass(frozen=True)
class Respawned(_OfShip):
    gate: int | None
    shields: int
    hull: int


@dataclass(frozen=True)
class Adjusted(_OfShip):
    what: str
    now: int | str


@dataclass(frozen=True)
class HeldFire(_OfShip):
    pass


@dataclass(frozen=True)
class AttackDeclared(_OfShip):
    target: str
    range: int
    attack_dice: int
    defence_dice: int


@dataclass(frozen=True)
class DiceStand(_OfShip):
    results: tuple[str, ...]
    spent: tuple[str, ...]
    clouded: bool = False


@dataclass(frozen=True)
class Missed(_OfShip):
    pass


@dataclass(frozen=True)
class AttackReopened(Event):
    pass


@dataclass(frozen=True)
class MineExploded(Event):
    mine: str


@dataclass(frozen=True)
class PlayerOut(Event):
    player: str


@dataclass(frozen=True)
class Won(Event):
    players: tuple[str, ...]
