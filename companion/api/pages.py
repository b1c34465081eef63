"""What a game needs in order to look its best on the pages. All of it is optional.

It is a module of its own so that a game at the terminal does not load it.
"""

from companion.engine.drawing import Drawing, Mark, Picture, Placing, Standing, places_by
from companion.engine.house_rules import HouseRule
from companion.engine.offers import Offer, Offers, Option, OptionGroup
from companion.engine.routes import Point, Pose, Route, rounded

__all__ = [  # noqa: RUF022 - Grouped by subject.
    # The game's own picture.
    "Drawing",
    "Picture",
    "Standing",
    "Mark",
    "Placing",
    "places_by",
    # The line that a track follows in that picture.
    "Route",
    "Point",
    "Pose",
    "rounded",
    # Commands and choices as lists to choose from.
    "Offers",
    "Offer",
    "OptionGroup",
    "Option",
    # Settings in words.
    "HouseRule",
]
