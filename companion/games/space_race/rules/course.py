"""Gates, laps and devices: X5, X6 and X13."""

from companion.api import Illegal
from companion.games.space_race import events
from companion.games.space_race.rules.update import RaceUpdate


def pass_gate(update: RaceUpdate, name: str, gate: int | None = None) -> None:
    """Record a ship's next gate. One destroyed in this round may have passed it just before."""
    ship, settings = update.require_in_race(name), update.race.settings
    if update.race.has_finished(ship):
        raise Illegal(
            f"{name} has passed every gate already.",
            "already_finished",
            expected="end when the round is over",
        )
    due, passed = settings.gate_after(ship.gates), ship.gates + 1
    if gate not in (None, due):
        raise Illegal(
            f"Gates count only in order, and {name}'s next is gate {due}, not {gate}.", "wrong_gate"
        )
    update.change_ship(name, gates=passed)
    update.mark_done(name, "gate")
    lap, finished = settings.lap_at(passed), passed == settings.crossings
    next_gate = None if finished else settings.gate_after(passed)
    update.add_event(
        events.GatePassed(name, due, next_gate, lap if lap > settings.lap_at(ship.gates) else None)
    )
    ends_a_lap = settings.laps > 1 and settings.laps_done(passed) > settings.laps_done(ship.gates)
    if ends_a_lap and settings.lap_recharge:
        card = ship.card
        update.change_ship(name, charges=card.charges, devices=card.devices)
        if (ship.charges, ship.devices) != (card.charges, card.devices):
            update.add_event(events.Recharged(name))


def drop_device(update: RaceUpdate, name: str) -> None:
    ship = update.require_flying(name)
    if not ship.gates:
        raise Illegal(
            f"{name} has not passed gate 1 and cannot drop or launch a device yet.",
            "before_first_gate",
        )
    if ship.card.devices and not ship.devices:
        update.doubt(f"{name} has no device left")
    update.add_to(name, "devices", -1)
    update.mark_done(name, "system")
    update.add_event(
        events.DeviceDropped(name, update.race.ship(name).devices if ship.card.devices else None)
    )
