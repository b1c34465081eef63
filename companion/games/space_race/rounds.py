"""The phases of a round, and its end: X10 to X12, X17 and X32."""

from companion.games.space_race import activation, combat, events, harm, order
from companion.games.space_race.desk import Desk
from companion.games.space_race.state import (
    LASTING_TOKENS,
    ROUND_TOKENS,
    Actions,
    Attack,
    Phase,
    Race,
    Ship,
)


def carry_on(desk: Desk) -> None:
    """Go on to whatever has to be asked next."""
    if desk.race.tasks and isinstance(desk.race.tasks[0], Attack):
        combat.settle(desk)
    if desk.race.tasks and isinstance(waiting := desk.race.tasks[0], Actions):
        activation.finish(desk, waiting)
    left_in = tuple(dict.fromkeys(ship.player for ship in desk.race.ships if not ship.out))
    if len(left_in) == 1 and not desk.race.winners:
        win(desk, left_in, "last_player_in")
    if desk.race.phase == "finish" and not desk.race.tasks:
        _check_victory(desk)
    if desk.race.phase in ("finish", "over") or desk.race.tasks:
        return
    phase = _phase(desk.race)
    if phase != desk.race.phase and desk.race.is_full:
        desk.tell(events.PhaseBegun(phase))
    desk.update(phase=phase)


def candidates(race: Race) -> list[Ship]:
    finished = [ship for ship in race.ships if race.has_finished(ship) and not ship.out]
    counting = [ship.player for ship in finished if ship.is_flying or race.settings.wrecks_count]
    return [s for s in finished if s.is_flying and counting.count(s.player) >= race.to_finish]


def win(desk: Desk, players: tuple[str, ...], ending: str) -> None:
    winners = tuple(player for player in desk.race.players if player in players)
    desk.update(phase="over", tasks=(), winners=winners, ending=ending)
    desk.tell(events.Won(winners))


def _phase(race: Race) -> Phase:
    if not race.is_full:
        return "end"
    if order.to_roll_for_order(race):
        return "order"
    if order.to_drop(race):
        return "system"
    if order.to_activate(race):
        return "activation"
    return "engagement" if order.to_engage(race) else "end"


def _check_victory(desk: Desk) -> None:
    """With candidates of several players it stays, until the table says which is farthest."""
    players = tuple({ship.player for ship in candidates(desk.race)})
    if len(players) == 1:
        win(desk, players, "finished")
    elif not players:
        _clean_up(desk)
        for ship in order.ascending(desk.race):
            if ship.wrecked and not ship.out:
                _respawn(desk, ship.name)
        desk.update(
            round=desk.race.round + 1, phase="end", order_rolls=(), engaging=None, tasks_begun=()
        )
        desk.tell(events.RoundBegun(desk.race.round))
        if desk.race.is_full:
            desk.tell(events.PhaseBegun("planning"))


def _clean_up(desk: Desk) -> None:
    for ship in desk.race.ships:
        desk.change(ship.name, done=frozenset(), on_the_way=(), **dict.fromkeys(ROUND_TOKENS, 0))
        for kind in ("force", "recurring"):
            if ship.is_flying and ship.amount(kind) < getattr(ship.card, kind):
                desk.add(ship.name, kind)
    for mine in desk.race.mines:
        desk.change_mine(mine.name, has_engaged=False)


def _respawn(desk: Desk, name: str) -> None:
    ship, settings = desk.race.ship(name), desk.race.settings
    cards = 0 if settings.respawn_hull == "full" else min(ship.cards, ship.card.hull - 1)
    desk.change(
        name, wrecked=False, falls_at=None, shields=ship.card.shields, cards=cards, faceup=0
    )
    desk.change(name, lock=None)
    harm.break_locks_on(desk, name)
    if settings.respawn_tokens == "clear":
        desk.change(name, **dict.fromkeys(LASTING_TOKENS, 0))
    gate = settings.gate_after(ship.gates - 1) if ship.gates else None
    desk.tell(events.Respawned(name, gate, ship.card.shields, ship.card.hull - cards))
