"""A heat's result while it is being tapped. It stands in the page's address, like 2,0=1."""

import re
from typing import NamedTuple

from companion.engine.racing import ranks_of


class FinishingOrder(NamedTuple):
    """The lanes, from 0, that have been given a place so far."""

    places: tuple[tuple[int, ...], ...]
    lanes: int

    @classmethod
    def read(cls, text: str, lanes: int) -> "FinishingOrder":
        """Whatever is no lane, or comes twice, is passed over."""
        order = cls((), lanes)
        for sign, digits in re.findall(r"([,=]?)([0-9]{1,2})", text):
            if int(digits) in order.rest:
                order = order.then(int(digits), is_level=sign == "=")
        return order

    def then(self, lane: int, *, is_level: bool = False) -> "FinishingOrder":
        """With one more lane, which may share the place of the one before."""
        if is_level and self.places:
            return self._replace(places=(*self.places[:-1], (*self.places[-1], lane)))
        return self._replace(places=(*self.places, (lane,)))

    @property
    def text(self) -> str:
        return ",".join("=".join(map(str, place)) for place in self.places)

    @property
    def rest(self) -> tuple[int, ...]:
        return tuple(lane for lane in range(self.lanes) if lane not in self.ranks)

    @property
    def ranks(self) -> dict[int, int]:
        return ranks_of(self.places)

    @property
    def whole(self) -> tuple[tuple[int, ...], ...]:
        """With the rest sharing the last place."""
        return (*self.places, self.rest) if self.rest else self.places
