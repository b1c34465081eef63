"""The start of a race, and what each move does. X1 to X34 are rule numbers in the manual."""

from typing import cast

from companion.api import Answer, BadSetting, Command, Move
from companion.engine.game import Events
from companion.engine.text import counted, fold, listed
from companion.games.space_race import events
from companion.games.space_race.pilot_names import pilot_names
from companion.games.space_race.rules import (
    activation,
    combat,
    course,
    damage,
    dice,
    flying,
    obstacles,
    order,
    rounds,
)
from companion.games.space_race.rules.apply_commands import NOTHING, apply_command
from companion.games.space_race.rules.prompt_keys import key_of, name_of, unique_name
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.settings import SpaceRaceSettings
from companion.games.space_race.state import (
    CHARGES,
    Attack,
    Mine,
    PendingBlast,
    PendingHazard,
    Results,
    Ship,
    SpaceRaceState,
)
from companion.games.space_race.text import briefing


def start(settings: SpaceRaceSettings, names: tuple[str, ...]) -> tuple[SpaceRaceState, Events]:
    if strangers := [name for name in settings.fleets if fold(name) not in map(fold, names)]:
        raise BadSetting(
            "fleets", f"has ships for {listed(strangers)}", f"the players are {listed(names)}"
        )
    ships: list[Ship] = []
    for player in names:
        fleet = settings.fleet_of(player, len(names))
        for number, card in enumerate(fleet, 1):
            wanted = f"{player} {number}" if len(fleet) > 1 else player
            name = unique_name(wanted, [ship.name for ship in ships])
            charges = {kind: getattr(card, kind) for kind in CHARGES}
            ships.append(Ship(name, player, card, card.shields, **charges))
    smallest = min(sum(ship.player == player for ship in ships) for player in names)
    to_finish = settings.must_finish(smallest)
    if to_finish > smallest:
        problem = f"cannot be {to_finish} when a player has {counted(smallest, 'ship')}"
        raise BadSetting("ships_to_finish", problem, f"use {smallest} at most")
    mines = tuple(Mine(f"Mine {number + 1}") for number in range(settings.mines))
    pilots = pilot_names((ship.name, ship.card.pilot_name) for ship in ships)
    update = RaceUpdate(SpaceRaceState(settings, names, tuple(ships), mines, to_finish, pilots))
    update.events += briefing.briefing(update.race)
    if update.race.is_full_detail:
        update.add_event(events.PhaseBegun("planning"))
    rounds.carry_on(update)
    return update.race, tuple(update.events)


def advance(race: SpaceRaceState, move: Move) -> tuple[SpaceRaceState, Events]:
    if race.phase == "engagement" and not (race.tasks or race.before_damage):
        # Damage that follows no refereed attack comes from the ship that is engaging now.
        engaging = race.find_ship(order.to_engage(race)[0])
        race = race._replace(engaging=engaging.card.initiative if engaging else 0)
    if not (isinstance(move, Command) and move.name in ("die", "dice")):
        race = race._replace(before_damage=None)
    update = RaceUpdate(race, insisted=move.insisted)
    if isinstance(move, Command):
        apply_command(update, move)
    elif race.tasks:
        _task(update, move)
    else:
        _phase(update, move)
    rounds.carry_on(update)
    return update.race, tuple(update.events)


def _task(update: RaceUpdate, answer: Answer) -> None:
    task, things = update.race.tasks[0], update.race.ship_and_mine_names
    if isinstance(task, Attack):
        _attack_step(update, task, answer)
        return
    update.task_done()
    if isinstance(task, PendingHazard):
        (result,) = dice.results_of(dice.ATTACK_DIE, cast(tuple[int, ...], answer.value))
        obstacles.roll_for(update, task, result)
    elif isinstance(task, PendingBlast):
        damage.blast(
            update, [name_of(key, things) for key in cast(Results, answer.value)], in_combat=True
        )
    elif answer.value != NOTHING:
        flying.lock_on(update, task.ship, name_of(str(answer.value), things))


def _attack_step(update: RaceUpdate, attack: Attack, answer: Answer) -> None:
    keys = cast(Results, answer.value)
    match attack.step:
        case "shot":
            combat.aim(update, keys)
        case "lock":
            combat.reroll(update, keys)
        case "press" | "guard":
            combat.spend(update, keys)
        case _:
            combat.throw(update, cast(tuple[int, ...], answer.value))


def _phase(update: RaceUpdate, answer: Answer) -> None:
    race, who = update.race, answer.who
    match race.phase:
        case "order":
            results = dice.results_of(dice.ATTACK_DIE, cast(tuple[int, ...], answer.value))
            update.change_race(order_rolls=(*race.order_rolls, (who, order.roll_score(results))))
            decided = (
                () if order.to_roll_for_order(update.race) else order.player_order(update.race)
            )
            update.add_event(events.OrderRolled(who, results, decided))
        case "system" if answer.value == "drop":
            course.drop_device(update, who)
        case "system":
            update.mark_done(who, "system")
        case "activation":
            activation.activate(update, who, cast(Results, answer.value))
        case "engagement":
            combat.engage(update, who, cast(Results, answer.value))
        case "end":
            update.change_race(phase="finish")
        case "finish":
            farthest = [
                ship for ship in race.ships if key_of(ship.name) in cast(Results, answer.value)
            ]
            rounds.win(update, tuple(ship.player for ship in farthest), "farthest")
