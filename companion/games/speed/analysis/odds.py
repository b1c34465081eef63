"""`companion odds speed`, and the hint."""

from typing import Literal

from pydantic import Field

from companion.api import Illegal
from companion.engine.odds import Given, Odds, OddsAnswer, percent, seat_names, wins_by_seat
from companion.engine.text import listed
from companion.games.speed.analysis import estimate, fairness, long_race, solver
from companion.games.speed.analysis.chances import (
    LIVE_RACES,
    Option,
    best_option,
    chances,
    duel_of,
    options_of,
)
from companion.games.speed.analysis.solver import SOUND
from companion.games.speed.rules import grid
from companion.games.speed.settings import MOST_CARS, SpeedSettings
from companion.games.speed.state import SpeedState
from companion.games.speed.text.wording import course, has_house_rules

LONGEST_SOLVED_ONCE = 2000
LONGEST_ESTIMATED_ONCE = 5000
_THROWS_TO_SPEND, _MOST_RACES = 12_000_000, 200_000
_MAP_ROWS, _MAP_COLUMNS = 24, 30
_USES = {
    "best": "both cars use their nitro as well as possible",
    "never": "nobody uses a nitro",
    "inner": "only the inner car uses its nitro, as well as possible",
    "outer": "only the outer car uses its nitro, as well as possible",
}
_OPTIONS: dict[Option, str] = {
    "nitro": "with nitro now",
    "pit": "with a pit stop",
    "throw": "without",
}


class OddsSettings(SpeedSettings):
    """What `companion odds speed` is asked: a race's settings, its cars and who uses a nitro."""

    nitro: Literal["best", "never", "inner", "outer"] = "best"
    players: int | None = Field(default=None, ge=2, le=MOST_CARS)


def before_play(given: Given) -> OddsAnswer:
    settings = OddsSettings.read(given)
    race = _race_for(settings)
    is_usual = len(race.cars) == 2 and not has_house_rules(settings)
    if fairness.is_quickly_solved(race) or (is_usual and race.goal <= LONGEST_SOLVED_ONCE):
        return _solved(settings, race)
    if race.goal > LONGEST_ESTIMATED_ONCE:
        raise Illegal(
            f"{race.goal:,} steps are too many: two cars are solved up to "
            f"{LONGEST_SOLVED_ONCE:,}, and any field is estimated "
            f"up to {LONGEST_ESTIMATED_ONCE:,}.",
            "too_long_for_odds",
        )
    return _estimated(settings, race)


def hint(race: SpeedState) -> OddsAnswer:
    name = race.waiting[0]
    options = {option: chances(race, option) for option in options_of(race, race.car(name))}
    own = {option: found.to_win[name] for option, found in options.items()}
    now = options[best_option(own)]
    everybody = listed(f"{car.name} {percent(now.to_win[car.name])}" for car in race.racing)
    details = [f"Chances to win: {everybody}."]
    data: dict[str, object] = {"win": list(now.to_win.values()), "estimate": not now.is_exact}
    margin = 0 if now.is_exact else estimate.margin(LIVE_RACES)
    if margin:
        details.append(f"These are estimates, to within {percent(margin)}.")
    if len(options) == 1:
        return OddsAnswer(details[0], tuple(details[1:]), data)
    *first, last = (f"{percent(own[one])} {words}" for one, words in _OPTIONS.items() if one in own)
    text = f"{name} wins {', '.join(first)}, and {last}: {_advice(own, margin)}."
    keys = {"nitro": "with_nitro", "pit": "with_pit", "throw": "without_nitro"}
    return OddsAnswer(text, tuple(details), data | {keys[one]: own[one] for one in own})


def _advice(chance_with: dict[Option, float], margin: float) -> str:
    *_, second, best = sorted(chance_with.values())
    if best - second < margin:
        return "too close to call"
    if "pit" in chance_with:
        advice = {"nitro": "fire it", "pit": "make a pit stop", "throw": "just throw"}
        return advice[best_option(chance_with)]
    return "fire it" if best_option(chance_with) == "nitro" else "keep it"


def _race_for(settings: OddsSettings) -> SpeedState:
    """Its start. A car that is not to use its nitros has none."""
    names = seat_names(
        "Lane", settings.players or settings.least_players(2), settings.named_players()
    )
    race, _ = grid.start(settings.model_copy(update={"bots": 0}).tied_to_names(names), names)
    users = {"best": race.cars, "never": (), "inner": race.cars[:1], "outer": race.cars[-1:]}
    cars = (car if car in users[settings.nitro] else car._replace(nitros=0) for car in race.cars)
    return race._replace(cars=tuple(cars))


def _solved(settings: OddsSettings, race: SpeedState) -> OddsAnswer:
    is_long = race.goal > long_race.SOLVED_STEPS and not has_house_rules(settings)
    width = long_race.SOLVED_STEPS if is_long else race.goal
    to_go = [race.goal - car.steps for car in race.cars]
    rows = list(solver.rows(duel_of(race), width))
    if is_long:
        inner = long_race.inner_chance(race.goal, rows)
    else:
        inner = rows[to_go[0] - 1].values.item(SOUND, -1, SOUND, -1, to_go[1] - 1)
    one, other = race.names if settings.named_players() else ("The inner car", "the outer")
    pits = ", and pit stops are made when they help" if settings.pit else ""
    return OddsAnswer(
        f"{course(settings)}, when {_USES[settings.nitro]}{pits}:",
        (f"{one} wins exactly {percent(inner)} of heats, and {other} {percent(1 - inner)}.",),
        {"win": [inner, 1 - inner]},
        _nitro_map(race, rows[:_MAP_ROWS]) if race.cars[0].nitros else (),
        dict(zip(wins_by_seat(race.names), (inner, 1 - inner), strict=True)),
    )


def _nitro_map(race: SpeedState, rows: list[solver.SolvedRow]) -> tuple[str, ...]:
    columns = range(1, min(race.goal, _MAP_COLUMNS) + 1)
    is_leader_first = race.settings.order == "leader"
    nitros = " and every nitro left" if max(car.nitros for car in race.cars) > 1 else ""
    lines = [
        f"When the inner car should fire (#), with both engines sound{nitros}.",
        "At a dot, it does as well or better to keep the nitro.",
        "Down: its steps to go. Across: its rival's.",
        "A rival that is ahead has thrown in this turn." if is_leader_first else "",
        "   " + "".join(f"{column:>10}" for column in columns if column % 5 == 0),
    ]
    for to_go, row in enumerate(rows, 1):
        fires = (
            (row.fires_second if is_leader_first and other < to_go else row.fires_first)[other - 1]
            for other in columns
        )
        lines.append(f"{to_go:>3}" + "".join(" #" if fire else " ." for fire in fires))
    while len(lines) > 6 and "#" not in lines[-2] + lines[-1]:
        lines.pop()
    return tuple(filter(None, lines))


def _estimated(settings: OddsSettings, race: SpeedState) -> OddsAnswer:
    races = min(_THROWS_TO_SPEND // estimate.likely_throws(race), _MOST_RACES)
    shares, margin = estimate.shares(race, races), estimate.margin(races)
    nitro = "" if settings.nitro == "never" else ", with nitro fired on the run to the finish"
    return OddsAnswer(
        f"{course(settings)}, estimated from {races:,} simulated heats{nitro}:",
        (
            *(f"{name} wins {percent(share)}." for name, share in shares.items()),
            f"Each is right to within {percent(margin)}, 19 times in 20.",
        ),
        {"win": list(shares.values()), "estimate": True, "margin": margin},
        figures=dict(zip(wins_by_seat(race.names), shares.values(), strict=True)),
        margin=margin,
    )


ODDS = Odds(before_play, hint, chances, fairness.fairness)
