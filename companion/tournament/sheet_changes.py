"""What has to be corrected on a printed schedule after racers have come or gone."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.tournament.changes import Decision, Entered, Heat, Planned, Withdrawn
from companion.tournament.state import Tournament
from companion.tournament.wording import label, source


class SheetChange(NamedTuple):
    """One heat that is no longer as it was printed."""

    number: int
    kind: Literal["changed", "cancelled", "new"]
    was: tuple[str, ...]
    """Who was in each lane."""
    lanes: tuple[str, ...]

    @property
    def text(self) -> str:
        was, now = " v ".join(self.was), " v ".join(self.lanes)
        if self.kind == "new":
            return f"Heat {self.number} is new: {now}."
        if self.kind == "cancelled":
            return f"Heat {self.number} is cancelled. It was {was}."
        lanes = enumerate(zip(self.was, self.lanes, strict=False), 1)
        swaps = [f"lane {n}: {new} in place of {old}" for n, (old, new) in lanes if new != old]
        if len(swaps) == 1 and len(self.was) == len(self.lanes):
            return f"Heat {self.number}, {swaps[0]}."
        return f"Heat {self.number} is now {now}. It was {was}."


class Amendment(NamedTuple):
    """The changes to the schedule that one decision made."""

    at: str
    label: str
    changes: Sequence[SheetChange]


def amendments(decisions: Sequence[Decision], state: Tournament) -> list[Amendment]:
    """For each decision that stands and changed the printed heats, oldest first."""
    undone, heats, found = {one.undoes for one in decisions}, dict[int, Heat](), []
    for number, decision in enumerate(decisions, 1):
        plans = [one for one in decision.changes if isinstance(one, Planned)]
        if number in undone or not plans:
            continue
        touched = {n for plan in plans for n in (*plan.removed, *plan.cancelled)}
        touched.update(heat.number for plan in plans for heat in plan.heats)
        before = {n: heats.get(n) for n in touched}
        for plan in plans:
            for gone in (*plan.removed, *plan.cancelled):
                del heats[gone]
            heats.update((heat.number, heat) for heat in plan.heats)
        # Later rounds and finals are drawn as the evening goes, and were on no sheet before.
        has_come_or_gone = any(isinstance(one, Entered | Withdrawn) for one in decision.changes)
        if number > 1 and (has_come_or_gone or any(plan.cancelled for plan in plans)):
            changes = (_change(state, n, before[n], heats.get(n)) for n in sorted(touched))
            found.append(Amendment(decision.at, decision.label, list(filter(None, changes))))
    return [one for one in found if one.changes]


def _change(
    state: Tournament, number: int, old: Heat | None, new: Heat | None
) -> SheetChange | None:
    def lanes(heat: Heat | None) -> tuple[str, ...]:
        if heat is None:
            return ()
        return tuple(
            label(state.racers[slot]) + (" (for fun)" if slot in heat.guests else "")
            if isinstance(slot, int)
            else source(slot)
            for slot in heat.slots
        )

    was, now = lanes(old), lanes(new)
    if was == now:
        return None
    return SheetChange(
        number, "changed" if old and new else "new" if new else "cancelled", was, now
    )
