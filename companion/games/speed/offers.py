"""The nitro, for people who do not type. A car is placed by moving it in the picture."""

from companion.api import Command
from companion.api.pages import Offer, Offers
from companion.games.speed.state import SpeedState


def _commands(race: SpeedState) -> tuple[Offer, ...]:
    return tuple(
        Offer(
            "Nitro",
            Command("nitro", {"car": car.name}),
            about=car.name,
            symbol="nitro",
            question=f"Fire {car.name}'s nitro? It adds a die to this throw, once in a race.",
        )
        for car in map(race.car, race.waiting)
        if car.nitro == "ready" and not (car.is_bot or race.roll_off_round)
    )


OFFERS = Offers(_commands)
