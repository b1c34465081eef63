"""`companion odds speed`, and the hint."""

from math import sqrt
from typing import Literal

from pydantic import Field

from companion.api import Given, Illegal, Odds, OddsAnswer, listed, percent, seat_names
from companion.games.speed.analysis import estimate, long_race
from companion.games.speed.analysis.chances import LIVE_RACES, can_fire, chances, rows_for
from companion.games.speed.analysis.solver import NEGLIGIBLE, NITRO, SolvedRow
from companion.games.speed.rules import core
from companion.games.speed.settings import MOST_CARS, SpeedSettings
from companion.games.speed.state import SpeedState
from companion.games.speed.text.wording import distance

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


class OddsSettings(SpeedSettings):
    """What `companion odds speed` is asked: a race's settings, its cars and who uses a nitro."""

    nitro: Literal["best", "never", "inner", "outer"] = "best"
    players: int = Field(default=2, ge=2, le=MOST_CARS)


def before_play(given: Given) -> OddsAnswer:
    settings = OddsSettings.read(given)
    if settings.players == 2 and settings.goal <= LONGEST_SOLVED_ONCE:
        return _solved(settings)
    if settings.goal > LONGEST_ESTIMATED_ONCE:
        raise Illegal(
            f"{settings.goal:,} steps are too many: two cars are solved up to "
            f"{LONGEST_SOLVED_ONCE:,}, and any field is estimated "
            f"up to {LONGEST_ESTIMATED_ONCE:,}.",
            "too_long_for_odds",
        )
    return _estimated(settings)


def hint(race: SpeedState) -> OddsAnswer:
    name = race.waiting[0]
    options = [
        chances(race, fires=fires) for fires in ((True, False) if can_fire(race) else (None,))
    ]
    now = max(options, key=lambda option: option.to_win[name])
    everybody = listed(f"{car} {percent(chance)}" for car, chance in now.to_win.items())
    details = [f"Chances to win: {everybody}."]
    data: dict[str, object] = {"win": list(now.to_win.values()), "estimate": not now.is_exact}
    if not now.is_exact:
        details.append(f"These are estimates, to within {percent(_margin(LIVE_RACES))}.")
    if len(options) == 1:
        return OddsAnswer(details[0], tuple(details[1:]), data)
    fired, kept = (option.to_win[name] for option in options)
    advice = "fire it" if fired > kept + NEGLIGIBLE else "keep it"
    if not now.is_exact and abs(fired - kept) < _margin(LIVE_RACES):
        advice = "too close to call"
    text = f"{name} wins {percent(fired)} with nitro now, and {percent(kept)} without: {advice}."
    return OddsAnswer(text, tuple(details), data | {"with_nitro": fired, "without_nitro": kept})


def _has_nitro(settings: OddsSettings, lane: int) -> bool:
    only = {"inner": 0, "outer": settings.players - 1}
    return settings.nitro == "best" or only.get(settings.nitro) == lane


def _solved(settings: OddsSettings) -> OddsAnswer:
    own, rival = (NITRO if _has_nitro(settings, lane) else 0 for lane in (0, 1))
    rows = list(rows_for(settings, min(settings.goal, long_race.SOLVED_STEPS)))
    if settings.goal > len(rows):
        inner = long_race.inner_chance(settings.goal, rows, own, rival)
    else:
        inner = rows[-1].values.item(own, rival, -1)
    return OddsAnswer(
        f"{distance(settings)}, when {_USES[settings.nitro]}:",
        (f"The inner car wins exactly {inner:.6f} of heats, and the outer {1 - inner:.6f}.",),
        {"win": [inner, 1 - inner]},
        _nitro_map(settings, rows[:_MAP_ROWS], rival) if own else (),
    )


def _nitro_map(settings: OddsSettings, rows: list[SolvedRow], rival: int) -> tuple[str, ...]:
    columns = range(1, min(settings.goal, _MAP_COLUMNS) + 1)
    lines = [
        "When the inner car should fire (#), with both engines sound.",
        "At a dot, it does as well or better to keep the nitro.",
        "Down: its steps to go. Across: its rival's.",
        "A rival that is ahead has thrown in this turn." if settings.order == "leader" else "",
        "   " + "".join(f"{column:>10}" for column in columns if column % 5 == 0),
    ]
    for to_go, row in enumerate(rows, 1):
        fires = (
            (row.fires_second if settings.order == "leader" and other < to_go else row.fires_first)[
                NITRO, rival, other - 1
            ]
            for other in columns
        )
        lines.append(f"{to_go:>3}" + "".join(" #" if fire else " ." for fire in fires))
    while len(lines) > 6 and "#" not in lines[-2] + lines[-1]:
        lines.pop()
    return tuple(filter(None, lines))


def _estimated(settings: OddsSettings) -> OddsAnswer:
    race, _ = core.start(
        settings.model_copy(update={"bots": 0}), seat_names("Lane", settings.players)
    )
    for lane, car in enumerate(race.cars):
        race = race.with_car(car._replace(nitro="ready" if _has_nitro(settings, lane) else "used"))
    races = min(_THROWS_TO_SPEND // (settings.players * (settings.goal // 7 + 1)), _MOST_RACES)
    shares, margin = estimate.shares(race, races), _margin(races)
    nitro = "" if settings.nitro == "never" else ", with nitro fired on the run to the finish"
    return OddsAnswer(
        f"{distance(settings)}, estimated from {races:,} simulated heats{nitro}:",
        (
            *(
                f"{name} wins {percent(share)}."
                for name, share in zip(race.names, shares, strict=True)
            ),
            f"Each is right to within {percent(margin)}, 19 times in 20.",
        ),
        {"win": shares, "estimate": True, "margin": margin},
    )


def _margin(races: int) -> float:
    return 0.98 / sqrt(races)


ODDS = Odds(before_play, hint, chances)
