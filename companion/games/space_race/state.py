"""The state of a race."""

from typing import Literal, NamedTuple

from companion.games.space_race.pilot_names import PilotNames
from companion.games.space_race.settings import SpaceRaceSettings
from companion.games.space_race.ships.card import Card

Phase = Literal["order", "system", "activation", "engagement", "end", "finish", "over"]
Obstacle = Literal["asteroid", "debris", "gas"]
Results = tuple[str, ...]

ROUND_TOKENS = ("focus", "evade", "calculate", "reinforce", "disarm", "jam", "tractor")
LASTING_TOKENS = ("stress", "strain", "ion")
CHARGES = ("force", "charges", "devices", "pilot", "recurring")
MINE_ATTACK, MINE_AGILITY, MINE_HULL = 2, 1, 2


class Ship(NamedTuple):
    """One ship in a race, with its damage and tokens."""

    name: str
    player: str
    card: Card
    shields: int
    cards: int = 0
    """How many damage cards it has. `faceup` of them are face up."""
    faceup: int = 0
    gates: int = 0
    lock: str | None = None

    stress: int = 0
    strain: int = 0
    ion: int = 0
    focus: int = 0
    evade: int = 0
    calculate: int = 0
    reinforce: int = 0
    disarm: int = 0
    jam: int = 0
    tractor: int = 0
    force: int = 0
    charges: int = 0
    devices: int = 0
    pilot: int = 0
    recurring: int = 0

    wrecked: bool = False
    destroyed_at: int | None = None
    """The initiative that was engaging when it was destroyed, if one was."""
    out: bool = False
    done: frozenset[str] = frozenset()
    """What it has done or met in this round: phases, actions, bumps and obstacles."""
    tokens_after_manoeuvre: tuple[str, ...] = ()
    """Tokens gained before this round's manoeuvre was reported.

    They really came after the manoeuvre, so a blue one does not remove them.
    """

    dealt: int = 0
    times_destroyed: int = 0

    @property
    def hull(self) -> int:
        return max(self.card.hull - self.cards, 0)

    @property
    def is_flying(self) -> bool:
        return not (self.wrecked or self.out)

    def amount(self, kind: str) -> int:
        number: int = getattr(self, kind)
        return number


class Mine(NamedTuple):
    """A mine on the course. `cards` counts its damage."""

    name: str
    cards: int = 0
    gone: bool = False
    has_engaged: bool = False


class Attack(NamedTuple):
    """An attack that is under way."""

    label: str
    attacker: str
    target: str
    step: Literal["shot", "roll", "lock", "reroll", "press", "defend", "guard", "deal"]
    """What comes next. The names are stored in prompts' topics.

    "shot" sets the range and weapon, and "roll" throws the attack dice. "lock" chooses dice for the
    "reroll". In "press" the attacker spends tokens. "defend" throws the defence dice, and in
    "guard" the defender spends tokens. "deal" deals the damage.
    """
    range: int = 2
    cover: Literal["obstructed", "gas"] | None = None
    ordnance: bool = False
    weapon: int | None = None
    """Its dice, if it is not the primary weapon."""
    attack_count: int | None = None
    defence_count: int | None = None
    """These two replace the usual numbers of dice, if the `dice` command set them."""
    attack_dice: Results = ()
    rerolling: int = 0
    defence_dice: Results | None = None


class PendingHazard(NamedTuple):
    """A die that has to be thrown for an obstacle, or for running into a friend."""

    label: str
    ship: str
    cause: Obstacle | Literal["friend"]


class PendingBlast(NamedTuple):
    """An exploded mine, for which the players have to say which ships are in range."""

    mine: str


class PendingLock(NamedTuple):
    """A lock action whose target has still to be named."""

    ship: str


class PendingActions(NamedTuple):
    """The actions of an activation, which wait until the dice for its obstacles are thrown."""

    ship: str
    keys: tuple[str, ...]


Task = Attack | PendingHazard | PendingBlast | PendingLock | PendingActions
"""Something that has to be settled before the phase goes on."""


class SpaceRaceState(NamedTuple):
    """A race at one moment."""

    settings: SpaceRaceSettings
    players: tuple[str, ...]
    ships: tuple[Ship, ...]
    mines: tuple[Mine, ...]
    to_finish: int
    """How many of a player's ships have to finish."""
    pilots: PilotNames
    round: int = 1
    phase: Phase = "end"
    tasks: tuple[Task, ...] = ()
    """What has to be settled before the phase goes on."""
    tasks_begun: tuple[str, ...] = ()
    order_rolls: tuple[tuple[str, tuple[int, ...]], ...] = ()
    engaging: int | None = None
    """The initiative of this round's last attacker."""
    before_damage: "SpaceRaceState | None" = None
    """Straight after an attack, the state just before its damage, so that a die can be changed."""
    winners: tuple[str, ...] = ()
    ending: str = ""

    @property
    def is_full_detail(self) -> bool:
        return self.settings.detail == "full"

    @property
    def is_edition_2_5(self) -> bool:
        return self.settings.edition == "2.5"

    @property
    def ship_and_mine_names(self) -> tuple[str, ...]:
        """The names of all ships and mines."""
        return tuple(thing.name for thing in self.ships + self.mines)

    @property
    def live_mines(self) -> tuple[str, ...]:
        return tuple(mine.name for mine in self.mines if not mine.gone)

    def find_ship(self, name: str) -> Ship | None:
        """The ship of that name, or None for a mine."""
        return next((ship for ship in self.ships if ship.name == name), None)

    def ship(self, name: str) -> Ship:
        return next(ship for ship in self.ships if ship.name == name)

    def mine(self, name: str) -> Mine:
        return next(mine for mine in self.mines if mine.name == name)

    def fleet(self, player: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.player == player]

    def has_finished(self, ship: Ship) -> bool:
        return ship.gates >= self.settings.crossings

    def is_protected(self, ship: Ship) -> bool:
        return self.settings.protect_start and not ship.gates
