"""`companion odds speed`, and the hint."""

from math import sqrt
from typing import Literal

from pydantic import Field

from companion.engine.errors import Illegal
from companion.engine.odds import Finding, Given, Odds, percent, seat_names
from companion.engine.text import listed
from companion.games.speed import estimate, rules
from companion.games.speed.chances import LIVE_HEATS, can_fire, chances, rows_for
from companion.games.speed.settings import MOST_CARS, SpeedSettings
from companion.games.speed.solver import NEGLIGIBLE, NITRO, Row
from companion.games.speed.state import Heat
from companion.games.speed.wording import distance

LONGEST_SOLVED_ONCE = 2000
LONGEST_ESTIMATED_ONCE = 5000
_THROWS_TO_SPEND, _MOST_HEATS = 12_000_000, 200_000
_MAP_ROWS, _MAP_COLUMNS = 24, 30
_USES = {
    "best": "both cars use their nitro as well as possible",
    "never": "nobody uses a nitro",
    "inner": "only the inner car uses its nitro, as well as possible",
    "outer": "only the outer car uses its nitro, as well as possible",
}


class Question(SpeedSettings):
    nitro: Literal["best", "never", "inner", "outer"] = "best"
    players: int = Field(default=2, ge=2, le=MOST_CARS)


def before_play(given: Given) -> Finding:
    question = Question.read(given)
    if question.players == 2 and question.goal <= LONGEST_SOLVED_ONCE:
        return _solved(question)
    if question.goal > LONGEST_ESTIMATED_ONCE:
        raise Illegal(
            f"{question.goal:,} steps are too many: two cars are solved up to "
            f"{LONGEST_SOLVED_ONCE:,}, and any field is estimated "
            f"up to {LONGEST_ESTIMATED_ONCE:,}.",
            "too_long_for_odds",
        )
    return _estimated(question)


def hint(heat: Heat) -> Finding:
    name = heat.waiting[0]
    options = [
        chances(heat, fires=fires) for fires in ((True, False) if can_fire(heat) else (None,))
    ]
    now = max(options, key=lambda option: option.to_win[name])
    everybody = listed(f"{car} {percent(chance)}" for car, chance in now.to_win.items())
    details = [f"Chances to win: {everybody}."]
    data: dict[str, object] = {"win": list(now.to_win.values()), "estimate": not now.is_exact}
    if not now.is_exact:
        details.append(f"These are estimates, to within {percent(_margin(LIVE_HEATS))}.")
    if len(options) == 1:
        return Finding(details[0], tuple(details[1:]), data)
    fired, kept = (option.to_win[name] for option in options)
    advice = "fire it" if fired > kept + NEGLIGIBLE else "keep it"
    if not now.is_exact and abs(fired - kept) < _margin(LIVE_HEATS):
        advice = "too close to call"
    text = f"{name} wins {percent(fired)} with nitro now, and {percent(kept)} without: {advice}."
    return Finding(text, tuple(details), data | {"with_nitro": fired, "without_nitro": kept})


def _has_nitro(question: Question, lane: int) -> bool:
    only = {"inner": 0, "outer": question.players - 1}
    return question.nitro == "best" or only.get(question.nitro) == lane


def _solved(question: Question) -> Finding:
    own, rival = (NITRO * _has_nitro(question, lane) for lane in (0, 1))
    nearest: list[Row] = []
    for row in rows_for(question):
        nearest += [row] * (len(nearest) < _MAP_ROWS)
    inner = row.values.item(own, rival, -1)
    return Finding(
        f"{distance(question)}, when {_USES[question.nitro]}:",
        (f"The inner car wins exactly {inner:.6f} of heats, and the outer {1 - inner:.6f}.",),
        {"win": [inner, 1 - inner]},
        _nitro_map(question, nearest, rival) if own else (),
    )


def _nitro_map(question: Question, rows: list[Row], rival: int) -> tuple[str, ...]:
    columns = range(1, min(question.goal, _MAP_COLUMNS) + 1)
    lines = [
        "When the inner car should fire (#), with both engines sound.",
        "At a dot, it does as well or better to keep the nitro.",
        "Down: its steps to go. Across: its rival's.",
        "A rival that is ahead has thrown in this turn." * (question.order == "leader"),
        "   " + "".join(f"{column:>10}" for column in columns if column % 5 == 0),
    ]
    for to_go, row in enumerate(rows, 1):
        fires = (
            (row.fires_second if question.order == "leader" and other < to_go else row.fires_first)[
                NITRO, rival, other - 1
            ]
            for other in columns
        )
        lines.append(f"{to_go:>3}" + "".join(" #" if fire else " ." for fire in fires))
    while len(lines) > 6 and "#" not in lines[-2] + lines[-1]:
        lines.pop()
    return tuple(filter(None, lines))


def _estimated(question: Question) -> Finding:
    heat, _ = rules.start(
        question.model_copy(update={"bots": 0}), seat_names("Lane", question.players)
    )
    for lane, car in enumerate(heat.cars):
        heat = heat.with_car(car._replace(nitro="ready" if _has_nitro(question, lane) else "used"))
    heats = min(_THROWS_TO_SPEND // (question.players * (question.goal // 7 + 1)), _MOST_HEATS)
    shares, margin = estimate.shares(heat, heats), _margin(heats)
    nitro = "" if question.nitro == "never" else ", with nitro fired on the run to the finish"
    return Finding(
        f"{distance(question)}, estimated from {heats:,} simulated heats{nitro}:",
        (
            *(
                f"{name} wins {percent(share)}."
                for name, share in zip(heat.names, shares, strict=True)
            ),
            f"Each is right to within {percent(margin)}, 19 times in 20.",
        ),
        {"win": shares, "estimate": True, "margin": margin},
    )


def _margin(heats: int) -> float:
    return 0.98 / sqrt(heats)


ODDS = Odds(before_play, hint, chances)
