"""The start, and what each answer does. docs/space-race.md numbers the rules."""

from typing import cast

from companion.engine.errors import BadSetting
from companion.engine.game import Events
from companion.engine.moves import Answer, Command, Move
from companion.engine.text import counted, fold, listed
from companion.games.space_race import (
    activation,
    briefing,
    combat,
    course,
    dice,
    events,
    flying,
    harm,
    obstacles,
    order,
    rounds,
)
from companion.games.space_race.desk import Desk
from companion.games.space_race.keys import key_of, name_of, own_name
from companion.games.space_race.reports import NOTHING, report
from companion.games.space_race.settings import RaceSettings
from companion.games.space_race.state import (
    CHARGES,
    Attack,
    Blast,
    Hazard,
    Mine,
    Race,
    Results,
    Ship,
)


def start(settings: RaceSettings, names: tuple[str, ...]) -> tuple[Race, Events]:
    if strangers := [name for name in settings.fleets if fold(name) not in map(fold, names)]:
        raise BadSetting(
            "fleets", f"has ships for {listed(strangers)}", f"the players are {listed(names)}"
        )
    ships: list[Ship] = []
    for player in names:
        fleet = settings.fleet_of(player, len(names))
        for number, card in enumerate(fleet, 1):
            wanted = f"{player} {number}" if len(fleet) > 1 else player
            name = own_name(wanted, [ship.name for ship in ships])
            charges = {kind: getattr(card, kind) for kind in CHARGES}
            ships.append(Ship(name, player, card, card.shields, **charges))
    smallest = min(sum(ship.player == player for ship in ships) for player in names)
    to_finish = settings.ships_to_finish or (2 if smallest >= 3 else 1)
    if to_finish > smallest:
        problem = f"cannot be {to_finish} when a player has {counted(smallest, 'ship')}"
        raise BadSetting("ships_to_finish", problem, f"use {smallest} at most")
    mines = tuple(Mine(f"Mine {number + 1}") for number in range(settings.mines))
    desk = Desk(Race(settings, names, tuple(ships), mines, to_finish))
    desk.events += briefing.briefing(desk.race)
    if desk.race.is_full:
        desk.tell(events.PhaseBegun("planning"))
    rounds.carry_on(desk)
    return desk.race, tuple(desk.events)


def advance(race: Race, move: Move) -> tuple[Race, Events]:
    if race.phase == "engagement" and not (race.tasks or race.before_damage):
        # Damage that follows no refereed attack comes from the ship that is engaging now.
        engaging = race.find(order.to_engage(race)[0])
        race = race._replace(engaging=engaging.card.initiative if engaging else 0)
    if not (isinstance(move, Command) and move.name in ("die", "dice")):
        race = race._replace(before_damage=None)
    desk = Desk(race, insisted=move.insisted)
    if isinstance(move, Command):
        report(desk, move)
    elif race.tasks:
        _task(desk, move)
    else:
        _phase(desk, move)
    rounds.carry_on(desk)
    return desk.race, tuple(desk.events)


def _task(desk: Desk, answer: Answer) -> None:
    task, things = desk.race.tasks[0], desk.race.things
    if isinstance(task, Attack):
        _attack_step(desk, task, answer)
        return
    desk.task_done()
    if isinstance(task, Hazard):
        (result,) = dice.results_of(dice.ATTACK_DIE, cast(tuple[int, ...], answer.value))
        obstacles.roll_for(desk, task, result)
    elif isinstance(task, Blast):
        harm.blast(
            desk, [name_of(key, things) for key in cast(Results, answer.value)], in_combat=True
        )
    elif answer.value != NOTHING:
        flying.lock_on(desk, task.ship, name_of(str(answer.value), things))


def _attack_step(desk: Desk, attack: Attack, answer: Answer) -> None:
    keys = cast(Results, answer.value)
    match attack.step:
        case "shot":
            combat.aim(desk, keys)
        case "lock":
            combat.reroll(desk, keys)
        case "press" | "guard":
            combat.spend(desk, keys)
        case _:
            combat.throw(desk, cast(tuple[int, ...], answer.value))


def _phase(desk: Desk, answer: Answer) -> None:
    race, who = desk.race, answer.who
    match race.phase:
        case "order":
            results = dice.results_of(dice.ATTACK_DIE, cast(tuple[int, ...], answer.value))
            desk.update(order_rolls=(*race.order_rolls, (who, order.roll_score(results))))
            decided = () if order.to_roll_for_order(desk.race) else order.player_order(desk.race)
            desk.tell(events.OrderRolled(who, results, decided))
        case "system" if answer.value == "drop":
            course.drop_device(desk, who)
        case "system":
            desk.mark(who, "system")
        case "activation":
            activation.activate(desk, who, cast(Results, answer.value))
        case "engagement":
            combat.engage(desk, who, cast(Results, answer.value))
        case "end":
            desk.update(phase="finish")
        case "finish":
            farthest = [
                ship for ship in race.ships if key_of(ship.name) in cast(Results, answer.value)
            ]
            rounds.win(desk, tuple(ship.player for ship in farthest), "farthest")
