"""Which of the dice in view were thrown since the last look, and which only lie there."""

from firmware.vision.dice import UNREADABLE, Die

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    DieTest = Callable[[Die], bool]

# In percent of a die's width.
_SAME_PLACE, _A_NUDGE = 25, 110
_MOST_HIDDEN = 12


class Entry:
    def __init__(self, die: Die, is_spent: bool) -> None:
        self.die = die
        self.is_spent = is_spent
        """It has been reported, or was never thrown."""
        self.stood_out = 0
        """From the floor under it. Nothing, if that floor has never been seen."""
        self.was_lifted = False
        """The floor has shown where it lay."""


class Ledger:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.hidden: list[Entry] = []
        """Spent dice that are out of sight, and were not seen to go."""

    def spend(self) -> None:
        for entry in self.entries:
            entry.is_spent = True

    def forget(self) -> None:
        self.entries, self.hidden = [], []

    def update(
        self, seen: list[Die], is_unchanged: "DieTest", came_flying: "DieTest", least: int
    ) -> tuple[list[Die], bool]:
        """The dice of the throw so far, if it has changed; and whether it is plainly a throw."""
        gone, fresh = self.entries, list(seen)
        hidden = self.hidden
        lying = _take_lying(gone, fresh, is_unchanged)
        nudged = _take_moved(gone, fresh) + _take_moved(hidden, fresh)
        self.entries = lying + nudged
        for entry in self.entries:
            entry.was_lifted = False
        thrown: list[Die] = []
        is_plain = False
        if fresh:
            thrown, is_plain = self._enter(fresh, gone, any(map(came_flying, fresh)), least)
        hidden = [entry for entry in hidden + gone if entry.is_spent and not entry.was_lifted]
        self.hidden = [] if thrown and len(thrown) >= least else hidden[-_MOST_HIDDEN:]
        # By chance, a die can land beside where one lay with the same face.
        by_chance = [entry.die for entry in nudged if entry.is_spent]
        if 0 < len(thrown) < least <= len(thrown) + len(by_chance):
            return thrown + by_chance, False
        return thrown, is_plain

    def _enter(
        self, fresh: list[Die], gone: list[Entry], flew: bool, least: int
    ) -> tuple[list[Die], bool]:
        origins = _origins(gone, fresh)
        is_short = len(fresh) < least
        if origins and (
            _moved_as_one(origins, fresh) or (is_short and len(gone) == len(fresh) and not flew)
        ):
            self.entries += [Entry(die, old.is_spent) for old, die in zip(origins, fresh)]
            return [], False
        spent = [entry.die for entry in gone if entry.is_spent]
        were_knocked = not flew and all(
            any(die.is_within(_A_NUDGE, old) for old in spent) for die in fresh
        )
        if were_knocked and is_short:
            self.entries += [Entry(die, True) for die in fresh]
            return [], False
        # Unless they were seen to roll, they may have been pushed, or turned over, by hand.
        is_one_of_the_old = _any_spent(gone) and _any_spent(self.entries)
        is_plain = flew or not (were_knocked or is_one_of_the_old or _any_spent(origins))
        self.entries += [Entry(die, False) for die in fresh]
        return [entry.die for entry in self.entries if not entry.is_spent], is_plain


def _any_spent(entries: list[Entry]) -> bool:
    return any(entry.is_spent for entry in entries)


def _take_lying(gone: list[Entry], fresh: list[Die], is_unchanged: "DieTest") -> list[Entry]:
    """The pixels decide: a reader may see a die at one look and miss it at the next."""
    lying = []
    for entry in list(gone):
        old = entry.die
        there = [die for die in fresh if die.is_within(2 * _SAME_PLACE, old)]
        has_turned = any(die.is_sure and old.is_sure and die.face != old.face for die in there)
        has_cleared = not (entry.is_spent or old.is_sure) and any(die.is_sure for die in there)
        if is_unchanged(old) and not (has_turned or has_cleared):
            gone.remove(entry)
            lying.append(entry)
            for die in there:
                fresh.remove(die)
    for die in list(fresh):
        if is_unchanged(die) and not any(die.is_within(_A_NUDGE, entry.die) for entry in gone):
            fresh.remove(die)
            lying.append(Entry(die, True))
    return lying


def _take_moved(gone: list[Entry], fresh: list[Die]) -> list[Entry]:
    moved = []
    for reach in (_SAME_PLACE, _A_NUDGE):
        for die in list(fresh):
            for entry in gone:
                is_blurred = entry.is_spent and UNREADABLE in (die.face, entry.die.face)
                if reach == _SAME_PLACE:
                    could_be = die.face == entry.die.face or is_blurred
                else:
                    could_be = die.face == entry.die.face and not entry.was_lifted
                if could_be and die.is_within(reach, entry.die):
                    gone.remove(entry)
                    fresh.remove(die)
                    moved.append(Entry(die, entry.is_spent))
                    break
    return moved


def _origins(gone: list[Entry], fresh: list[Die]) -> list[Entry]:
    """For each die, one that has gone with the same face; or none, unless every die has one."""
    left = sorted(gone, key=lambda entry: (entry.die.x, entry.die.y))
    fresh.sort(key=lambda die: (die.x, die.y))  # Dice that are pushed together keep their order.
    origins = []
    for die in fresh:
        alike = [entry for entry in left if entry.die.face == die.face]
        if not alike:
            return []
        origins.append(alike[0])
        left.remove(alike[0])
    return origins


def _moved_as_one(origins: list[Entry], fresh: list[Die]) -> bool:
    shifts = [
        Die(die.x - old.die.x, die.y - old.die.y, die.width, UNREADABLE, False)
        for old, die in zip(origins, fresh)
    ]
    return len(shifts) > 1 and all(shift.is_within(50, shifts[0]) for shift in shifts)
