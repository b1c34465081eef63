"""What the players are asked in each phase."""

from collections.abc import Collection
from dataclasses import replace

from companion.api import Choice, Dice, Pick, Prompt
from companion.engine.aliases import Alias
from companion.engine.text import listed
from companion.games.space_race.attack_prompts import (
    HOW_TO_AIM,
    SHOT_SHORTCUTS,
    attack_prompt,
    shot_keys,
    throw_of,
)
from companion.games.space_race.rules import activation, combat, flying, order, rounds
from companion.games.space_race.rules.apply_commands import NOTHING
from companion.games.space_race.rules.dice import ATTACK_DIE
from companion.games.space_race.rules.prompt_keys import key_of
from companion.games.space_race.rules.update import RaceUpdate
from companion.games.space_race.state import (
    Attack,
    PendingBlast,
    PendingHazard,
    SpaceRaceState,
    Task,
)

TABLE = "Table"
_LONGEST_ACTIVATION = 10


def prompts(race: SpaceRaceState) -> tuple[Prompt, ...]:
    owners = {ship.name: ship.player for ship in race.ships}
    return tuple(replace(prompt, owner=owners.get(prompt.who, "")) for prompt in _open(race))


def _open(race: SpaceRaceState) -> tuple[Prompt, ...]:
    if race.tasks:
        return (_task(race, race.tasks[0]),)
    match race.phase:
        case "order":
            return (_order(race),)
        case "system":
            return tuple(_system(race, ship.name) for ship in order.to_drop(race))
        case "activation":
            return tuple(_activation(race, ship.name) for ship in order.to_activate(race))
        case "engagement":
            return tuple(_engagement(race, name) for name in order.to_engage(race))
        case "end":
            return (_end(race),)
        case "finish":
            return (_farthest(race),)
    return ()


def _task(race: SpaceRaceState, task: Task) -> Prompt:
    if isinstance(task, Attack):
        return attack_prompt(race, task)
    if isinstance(task, PendingHazard):
        cause = "collision" if task.cause == "friend" else task.cause
        return throw_of(race, task.ship, task.label, ATTACK_DIE, 1, f" for the {cause}")
    if isinstance(task, PendingBlast):
        ships = tuple(key_of(ship.name) for ship in race.ships if ship.is_flying)
        return Pick(
            who=TABLE,
            topic=f"blast of {task.mine}",
            text=f"Which ships are at range 0-1 of {task.mine}?",
            typing_tip="Name them, or type none",
            short="Who is in range?",
            options=ships,
            aliases=_pilots_of(race, ships),
            min=0,
            max=len(ships),
        )
    targets = flying.lockable(RaceUpdate(race), task.ship) if race.ship(task.ship).is_flying else ()
    return Choice(
        who=task.ship,
        topic=f"round {race.round}, lock",
        text=f"{race.pilots.label(task.ship)}, what do you lock, at range 0-3?",
        short=race.pilots.short_line(task.ship, ": lock?"),
        options=(*map(key_of, targets), NOTHING),
        aliases=_pilots_of(race, tuple(map(key_of, targets))),
    )


def _order(race: SpaceRaceState) -> Dice:
    player = order.to_roll_for_order(race)
    assert player is not None
    throws = sum(thrower == player for thrower, _ in race.order_rolls)
    purpose = " again, to break the tie" if throws else " for the player order"
    return throw_of(race, player, f"round {race.round}, order {throws + 1}", ATTACK_DIE, 3, purpose)


def _system(race: SpaceRaceState, name: str) -> Choice:
    return Choice(
        who=name,
        topic=f"round {race.round}, system",
        text=f"{race.pilots.label(name)}, drop or launch a device?",
        typing_tip="Type drop or keep",
        short=race.pilots.short_line(name, ": device?"),
        options=("keep", "drop"),
        default="keep",
    )


def _activation(race: SpaceRaceState, name: str) -> Pick:
    ship, gate = race.ship(name), race.settings.gate_after(race.ship(name).gates)
    stressed = " (stressed)" if ship.stress else ""
    return Pick(
        who=name,
        topic=f"round {race.round}, activation",
        text=f"{race.pilots.label(name)}{stressed}, fly. What happened?",
        typing_tip="For example: blue focus gate",
        short=race.pilots.short_line(name, ": fly"),
        options=(*activation.KEYS, *activation.locks(race)),
        aliases=tuple(
            Alias(activation.lock_key(alias.option), alias.name, f"lock {alias.label}", "lock")
            for alias in race.pilots.aliases
        ),
        doubtful=(flying.SLAM,),
        how="any of: white, blue or red; gate, scrape, bump, asteroid, debris or gas; "
        "focus, evade, calculate, lock, boost or barrel; special boost or special barrel",
        shortcuts=activation.SHORTCUTS | {f"gate {gate}": "gate"},
        names=tuple(own for own in (*race.players, *race.ship_and_mine_names) if not own.islower()),
        together=lambda keys: activation.check_keys(race, name, keys),
        min=0,
        max=_LONGEST_ACTIVATION,
        default=NOTHING if "manoeuvre" in ship.done else "white",
    )


def _engagement(race: SpaceRaceState, name: str) -> Pick:
    whom = "attack whom" if race.find_ship(name) else "which ship is nearest"
    targets = combat.targets_of(race, name)
    return Pick(
        who=name,
        topic=f"round {race.round}, engagement",
        text=f"{race.pilots.label(name)}, {whom}?",
        typing_tip="Type the target and the range",
        short=race.pilots.short_line(name, ": target?"),
        options=(*map(key_of, targets), *shot_keys(race, name)),
        # Read too, or the name of a wreck would pass for its wingman's and a range.
        doubtful=tuple(key_of(other) for other in race.ship_and_mine_names if other not in targets),
        aliases=_pilots_of(race, tuple(map(key_of, race.ship_and_mine_names))),
        how=f"none, or {listed(map(race.pilots.label, targets), 'or')} and {HOW_TO_AIM}",
        shortcuts=SHOT_SHORTCUTS,
        together=lambda keys: combat.engage(RaceUpdate(race), name, keys),
        min=0,
        max=4,
        default=NOTHING,
    )


def _end(race: SpaceRaceState) -> Choice:
    """The prompt to end the round.

    It has no default: a stray Enter must not respawn ships or end the race.
    """
    reports = "anything that is left" if race.is_full_detail else "gates, scrapes and damage"
    if any(not (mine.gone or mine.has_engaged) for mine in race.mines) and not race.is_full_detail:
        reports += ", the mines' shots too"
    return Choice(
        who=TABLE,
        topic=f"round {race.round}, end",
        text=f"Round {race.round}: report {reports}.",
        typing_tip="Then type end",
        short=f"End round {race.round}?",
        options=("end",),
        how=f"a report such as gate {race.ships[0].name} (help lists them), or end",
    )


def _farthest(race: SpaceRaceState) -> Pick:
    names = [ship.name for ship in rounds.candidates(race)]
    ships = tuple(map(key_of, names))
    return Pick(
        who=TABLE,
        topic=f"round {race.round}, farthest",
        text=f"Which is farthest past the finish: {', '.join(map(race.pilots.label, names))}?",
        typing_tip="Name several for a dead heat",
        short="Who is farthest?",
        options=ships,
        aliases=_pilots_of(race, ships),
        min=1,
        max=len(ships),
    )


def _pilots_of(race: SpaceRaceState, keys: Collection[str]) -> tuple[Alias, ...]:
    """The pilots' names for those ships that are among a prompt's keys."""
    return tuple(
        alias._replace(option=key)
        for alias in race.pilots.aliases
        if (key := key_of(alias.option)) in keys
    )
