"""The phases of a round, and its end: X10 to X12, X17 and X32."""

from companion.games.space_race import events
from companion.games.space_race.rules import activation, combat, damage, order
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import (
    LASTING_TOKENS,
    ROUND_TOKENS,
    Attack,
    PendingActions,
    Phase,
    Ship,
    SpaceRaceState,
)


def carry_on(update: RaceUpdate) -> None:
    """Go on to whatever has to be asked next."""
    if update.race.tasks and isinstance(update.race.tasks[0], Attack):
        combat.settle(update)
    if update.race.tasks and isinstance(waiting := update.race.tasks[0], PendingActions):
        activation.finish(update, waiting)
    left_in = tuple(dict.fromkeys(ship.player for ship in update.race.ships if not ship.out))
    if len(left_in) == 1 and not update.race.winners:
        win(update, left_in, "last_player_in")
    if update.race.phase == "finish" and not update.race.tasks:
        _check_victory(update)
    if update.race.phase in ("finish", "over") or update.race.tasks:
        return
    phase = _phase(update.race)
    if phase != update.race.phase and update.race.is_full_detail:
        update.add_event(events.PhaseBegun(phase))
    update.change_race(phase=phase)


def candidates(race: SpaceRaceState) -> list[Ship]:
    """The ships that could win now: past the finish, with enough of their fleet finished too."""
    finished = [ship for ship in race.ships if race.has_finished(ship) and not ship.out]
    counting = [ship.player for ship in finished if ship.is_flying or race.settings.wrecks_count]
    return [s for s in finished if s.is_flying and counting.count(s.player) >= race.to_finish]


def win(update: RaceUpdate, players: tuple[str, ...], ending: str) -> None:
    winners = tuple(player for player in update.race.players if player in players)
    update.change_race(phase="over", tasks=(), winners=winners, ending=ending)
    update.add_event(events.Won(winners))


def _phase(race: SpaceRaceState) -> Phase:
    if not race.is_full_detail:
        return "end"
    if order.to_roll_for_order(race):
        return "order"
    if order.to_drop(race):
        return "system"
    if order.to_activate(race):
        return "activation"
    return "engagement" if order.to_engage(race) else "end"


def _check_victory(update: RaceUpdate) -> None:
    """End the race if one player has won, or start the next round if nobody has.

    If several could win, the phase stays until the players say which ship is farthest.
    """
    players = tuple({ship.player for ship in candidates(update.race)})
    if len(players) == 1:
        win(update, players, "finished")
    elif not players:
        _clean_up(update)
        for ship in order.ascending(update.race):
            if ship.wrecked and not ship.out:
                _respawn(update, ship.name)
        update.change_race(
            round=update.race.round + 1, phase="end", order_rolls=(), engaging=None, tasks_begun=()
        )
        update.add_event(events.RoundBegun(update.race.round))
        if update.race.is_full_detail:
            update.add_event(events.PhaseBegun("planning"))


def _clean_up(update: RaceUpdate) -> None:
    for ship in update.race.ships:
        update.change_ship(
            ship.name, done=frozenset(), tokens_after_manoeuvre=(), **dict.fromkeys(ROUND_TOKENS, 0)
        )
        for kind in ("force", "recurring"):
            if ship.is_flying and ship.amount(kind) < getattr(ship.card, kind):
                update.add_to(ship.name, kind)
    for mine in update.race.mines:
        update.change_mine(mine.name, has_engaged=False)


def _respawn(update: RaceUpdate, name: str) -> None:
    ship, settings = update.race.ship(name), update.race.settings
    cards = 0 if settings.respawn_hull == "full" else min(ship.cards, ship.card.hull - 1)
    update.change_ship(
        name, wrecked=False, destroyed_at=None, shields=ship.card.shields, cards=cards, faceup=0
    )
    update.change_ship(name, lock=None)
    damage.break_locks_on(update, name)
    if settings.respawn_tokens == "clear":
        update.change_ship(name, **dict.fromkeys(LASTING_TOKENS, 0))
    gate = settings.gate_after(ship.gates - 1) if ship.gates else None
    update.add_event(events.Respawned(name, gate, ship.card.shields, ship.card.hull - cards))
