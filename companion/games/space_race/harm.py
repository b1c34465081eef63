"""Damage, destruction, mines and fleeing: X7, X15, X29 to X31 and X33."""

from collections.abc import Iterable

from companion.engine.errors import Illegal
from companion.games.space_race import events
from companion.games.space_race.desk import Desk
from companion.games.space_race.state import MINE_HULL, Blast


def suffer(desk: Desk, name: str, hits: int, crits: int = 0, *, in_combat: bool = False) -> None:
    ship = desk.race.find(name)
    if ship is None:
        _hurt_mine(desk, name, hits + crits)
        return
    if not (ship.is_flying and hits + crits):
        return
    shields_lost = min(ship.shields, hits + crits)
    facedown = max(hits - shields_lost, 0)
    faceup = hits + crits - shields_lost - facedown
    ship = desk.change(
        name,
        shields=ship.shields - shields_lost,
        cards=ship.cards + facedown + faceup,
        faceup=ship.faceup + faceup,
    )
    desk.tell(events.Damaged(name, shields_lost, facedown, faceup, ship.shields, ship.hull))
    if not ship.hull:
        destroy(desk, name, desk.race.engaging if in_combat else None)


def destroy(desk: Desk, name: str, falls_at: int | None) -> None:
    ship = desk.race.ship(name)
    desk.change(name, wrecked=True, falls_at=falls_at, times_destroyed=ship.times_destroyed + 1)
    still_fires = falls_at == ship.card.initiative and ship.gates > 0 and "attack" not in ship.done
    desk.tell(events.Destroyed(name, still_fires))


def scrape(desk: Desk, name: str) -> None:
    desk.flying(name)
    desk.tell(events.Scraped(name))
    suffer(desk, name, 1)


def set_off(desk: Desk, mine: str) -> None:
    if desk.race.mine(mine).gone:
        raise Illegal(f"{mine} has exploded already.", "mine_exploded")
    desk.change_mine(mine, gone=True)
    break_locks_on(desk, mine)
    desk.tell(events.MineExploded(mine))


def blast(desk: Desk, names: Iterable[str], *, in_combat: bool) -> None:
    for name in names:
        if desk.race.is_protected(desk.racing(name)):
            desk.tell(events.Spared(name))
        else:
            suffer(desk, name, 1, in_combat=in_combat)


def flee(desk: Desk, name: str) -> None:
    ship, returns = desk.flying(name), desk.race.settings.fleeing == "respawn"
    desk.tell(events.Fled(name, returns))
    desk.change(name, wrecked=returns, out=not returns, times_destroyed=ship.times_destroyed + 1)
    desk.mark(name, "fled")
    fleet = desk.race.fleet(ship.player)
    if sum(not own.out for own in fleet) < desk.race.to_finish:
        desk.tell(events.PlayerOut(ship.player))
        for own in fleet:
            desk.change(own.name, out=True)
    for gone in (own.name for own in desk.race.fleet(ship.player) if own.out or own.name == name):
        break_locks_on(desk, gone)


def break_locks_on(desk: Desk, target: str) -> None:
    for ship in desk.race.ships:
        if ship.lock == target:
            desk.change(ship.name, lock=None)


def _hurt_mine(desk: Desk, name: str, damage: int) -> None:
    mine = desk.race.mine(name)
    if mine.gone or not damage:
        return
    desk.change_mine(name, cards=mine.cards + damage)
    desk.tell(events.Damaged(name, 0, damage, 0, 0, max(MINE_HULL - mine.cards - damage, 0)))
    if mine.cards + damage >= MINE_HULL:
        set_off(desk, name)
        desk.queue(Blast(name))
