"""The parts of each answer, with the rare options set apart."""

from collections.abc import Iterable

from companion.api import Choice, Pick, Prompt
from companion.engine.offers import Option, OptionGroup
from companion.games.space_race.attack_prompts import shot_keys
from companion.games.space_race.offers.reports import label_of
from companion.games.space_race.rules import activation, combat
from companion.games.space_race.rules.flying import ACTIONS, COLOURS, SLAM
from companion.games.space_race.rules.obstacles import OBSTACLES
from companion.games.space_race.rules.prompt_keys import COVERS, RANGES, WEAPONS, key_of
from companion.games.space_race.state import Attack, SpaceRaceState

_USUAL_ACTIONS = ("focus", "evade", "lock")
_LABELS = {
    "end": "End the round",
    "keep": "No device",
    "drop": "Drop or launch one",
    "none": "Nothing",
    "gas": "Through gas",
}


def answers(race: SpaceRaceState, prompt: Prompt) -> tuple[OptionGroup, ...]:
    if not isinstance(prompt, Choice | Pick):
        return ()
    task = race.tasks[0] if race.tasks else None
    if isinstance(task, Attack) and task.step == "shot":
        return _shot(race, prompt.who, least=1)
    if task is None and race.phase == "activation":
        return _activation(race, prompt.who)
    if task is None and race.phase == "engagement":
        return _engagement(race, prompt.who)
    return (_plain(race, prompt),)


def _plain(race: SpaceRaceState, prompt: Choice | Pick) -> OptionGroup:
    names = {key_of(name): race.pilots.label(name) for name in race.ship_and_mine_names}
    keys, suggested = prompt.answer_keys(), (prompt.default or "").split()
    options = []
    for key in prompt.options:
        label = names.get(key) or _LABELS.get(key) or label_of(key)
        options.append(Option(label, (key,), is_usual=key in suggested))
        if key in suggested:
            suggested.remove(key)
    return OptionGroup("", tuple(options), keys.least, keys.most)


def _rare(title: str, keys: Iterable[str]) -> OptionGroup:
    options = (Option(_LABELS.get(key) or label_of(key), (key,), is_rare=True) for key in keys)
    return OptionGroup(title, tuple(options), least=0)


def _shot(race: SpaceRaceState, attacker: str, least: int) -> tuple[OptionGroup, ...]:
    keys = shot_keys(race, attacker)
    ranges = (Option(f"Range {key}", (key,), is_rare=key == "0") for key in RANGES if key in keys)
    weapons = _rare("Another weapon, and its dice", (key for key in WEAPONS if key in keys))
    groups = OptionGroup("", tuple(ranges), least), _rare("In the way", COVERS), weapons
    return tuple(group for group in groups if group.options)


def _engagement(race: SpaceRaceState, name: str) -> tuple[OptionGroup, ...]:
    owner = ship.player if (ship := race.find_ship(name)) else ""
    own = [ship.name for ship in race.fleet(owner)]
    targets = (
        Option(race.pilots.label(target), (key_of(target),), is_rare=target in own)
        for target in combat.targets_of(race, name)
    )
    return OptionGroup("", (*targets, Option("No attack", ()))), *_shot(race, name, least=0)


def _activation(race: SpaceRaceState, name: str) -> tuple[OptionGroup, ...]:
    ship = race.ship(name)
    colours = (
        Option(colour.capitalize(), (colour,), is_usual=colour == "white") for colour in COLOURS
    )
    actions = [
        Option(label_of(action), (action,), is_rare=action not in _USUAL_ACTIONS)
        for action in (*ACTIONS, SLAM)
    ]
    gate = Option(f"Gate {race.settings.gate_after(ship.gates)}", ("gate",), "gate")
    events = [
        *([] if race.has_finished(ship) else [gate]),
        Option("Scrape", ("scrape",), "scrape"),
        Option("A second gate", ("gate",), is_rare=True),
        Option("A second scrape", ("scrape",), is_rare=True),
        *(
            Option(f"{how} {obstacle}", (f"{prefix}{obstacle}",), is_rare=True)
            for how, prefix in (("Through", ""), ("Landed on", "on-"), ("Through another", ""))
            for obstacle in OBSTACLES
        ),
    ]
    groups = (
        OptionGroup("Manoeuvre", () if "manoeuvre" in ship.done else tuple(colours)),
        OptionGroup("On the way", tuple(events), 0, len(events)),
        OptionGroup("Action", tuple(actions), least=0),
        _named("It ran into", {"bump": "An enemy", "friend": "A friend"}),
        _named("The action's cost", {"stress": "It is red", "purple": "It is purple"}),
        _rare("Special move", (key for key in activation.KEYS if key.startswith("special"))),
        _named("The last action or special move", {"failed": "It failed"}),
    )
    return tuple(group for group in groups if group.options)


def _named(title: str, labels: dict[str, str]) -> OptionGroup:
    options = (Option(label, (key,), is_rare=True) for key, label in labels.items())
    return OptionGroup(title, tuple(options), least=0)
