"""Gates, laps and devices: X5, X6 and X13."""

from companion.engine.errors import Illegal
from companion.games.space_race import events
from companion.games.space_race.desk import Desk


def pass_gate(desk: Desk, name: str, gate: int | None = None) -> None:
    """A ship that was destroyed in this round may have completed the gate first."""
    ship, settings = desk.racing(name), desk.race.settings
    if desk.race.has_finished(ship):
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
    desk.change(name, gates=passed)
    desk.mark(name, "gate")
    lap, finished = settings.lap_at(passed), passed == settings.crossings
    next_gate = None if finished else settings.gate_after(passed)
    desk.tell(
        events.GatePassed(name, due, next_gate, lap if lap > settings.lap_at(ship.gates) else None)
    )
    ends_a_lap = settings.laps > 1 and settings.laps_done(passed) > settings.laps_done(ship.gates)
    if ends_a_lap and settings.lap_recharge:
        card = ship.card
        desk.change(name, charges=card.charges, devices=card.devices)
        if (ship.charges, ship.devices) != (card.charges, card.devices):
            desk.tell(events.Recharged(name))


def drop_device(desk: Desk, name: str) -> None:
    ship = desk.flying(name)
    if not ship.gates:
        raise Illegal(
            f"{name} has not passed gate 1 and cannot drop or launch a device yet.",
            "before_first_gate",
        )
    if ship.card.devices and not ship.devices:
        desk.doubt(f"{name} has no device left")
    desk.add(name, "devices", -1)
    desk.mark(name, "system")
    desk.tell(
        events.DeviceDropped(name, desk.race.ship(name).devices if ship.card.devices else None)
    )
