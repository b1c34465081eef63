"""Damage, destruction, mines and fleeing: X7, X15, X29 to X31 and X33."""

from collections.abc import Iterable

from companion.api import Illegal
from companion.games.space_race import events
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import MINE_HULL, PendingBlast


def suffer(
    update: RaceUpdate, name: str, hits: int, crits: int = 0, *, in_combat: bool = False
) -> None:
    ship = update.race.find_ship(name)
    if ship is None:
        _hurt_mine(update, name, hits + crits)
        return
    if not (ship.is_flying and hits + crits):
        return
    shields_lost = min(ship.shields, hits + crits)
    facedown = max(hits - shields_lost, 0)
    faceup = hits + crits - shields_lost - facedown
    ship = update.change_ship(
        name,
        shields=ship.shields - shields_lost,
        cards=ship.cards + facedown + faceup,
        faceup=ship.faceup + faceup,
    )
    update.add_event(events.Damaged(name, shields_lost, facedown, faceup, ship.shields, ship.hull))
    if not ship.hull:
        destroy(update, name, update.race.engaging if in_combat else None)


def destroy(update: RaceUpdate, name: str, destroyed_at: int | None) -> None:
    ship = update.race.ship(name)
    update.change_ship(
        name, wrecked=True, destroyed_at=destroyed_at, times_destroyed=ship.times_destroyed + 1
    )
    still_fires = (
        destroyed_at == ship.card.initiative and ship.gates > 0 and "attack" not in ship.done
    )
    update.add_event(events.Destroyed(name, still_fires))


def scrape(update: RaceUpdate, name: str) -> None:
    update.require_flying(name)
    update.add_event(events.Scraped(name))
    suffer(update, name, 1)


def set_off(update: RaceUpdate, mine: str) -> None:
    if update.race.mine(mine).gone:
        raise Illegal(f"{mine} has exploded already.", "mine_exploded")
    update.change_mine(mine, gone=True)
    break_locks_on(update, mine)
    update.add_event(events.MineExploded(mine))


def blast(update: RaceUpdate, names: Iterable[str], *, in_combat: bool) -> None:
    for name in names:
        if update.race.is_protected(update.require_in_race(name)):
            update.add_event(events.Spared(name))
        else:
            suffer(update, name, 1, in_combat=in_combat)


def flee(update: RaceUpdate, name: str) -> None:
    ship, returns = update.require_flying(name), update.race.settings.fleeing == "respawn"
    update.add_event(events.Fled(name, returns))
    update.change_ship(
        name, wrecked=returns, out=not returns, times_destroyed=ship.times_destroyed + 1
    )
    update.mark_done(name, "fled")
    fleet = update.race.fleet(ship.player)
    if sum(not own.out for own in fleet) < update.race.to_finish:
        update.add_event(events.PlayerOut(ship.player))
        for own in fleet:
            update.change_ship(own.name, out=True)
    for gone in (own.name for own in update.race.fleet(ship.player) if own.out or own.name == name):
        break_locks_on(update, gone)


def break_locks_on(update: RaceUpdate, target: str) -> None:
    for ship in update.race.ships:
        if ship.lock == target:
            update.change_ship(ship.name, lock=None)


def _hurt_mine(update: RaceUpdate, name: str, damage: int) -> None:
    mine = update.race.mine(name)
    if mine.gone or not damage:
        return
    update.change_mine(name, cards=mine.cards + damage)
    update.add_event(events.Damaged(name, 0, damage, 0, 0, max(MINE_HULL - mine.cards - damage, 0)))
    if mine.cards + damage >= MINE_HULL:
        set_off(update, name)
        update.add_task(PendingBlast(name))
