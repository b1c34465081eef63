"""What holds in any race, on any track."""

from collections import Counter
from random import Random

import pytest

from companion.games.bmx import events
from companion.games.bmx.state import FULL_BAG
from tests.support.bmx import BMX


def random_race(rng):
    people, length = rng.randint(0, 4), rng.randint(3, 35)

    def some_spaces():
        return [space for space in range(1, length + 1) if rng.random() < 0.25]

    settings = {
        "bots": rng.randint(not people, 4 - people),
        "length": length,
        "laps": rng.randint(1, 3),
        "lanes": rng.randint(1, 3),
        **{f"{kind}_spaces": some_spaces() for kind in ("narrow", "downhill", "puddle")},
        "space_effects": {"1": {"bonus": 2}, "3": {"max": 1}},
        "bags": rng.choice(["real", "computer"]),
        "blocking": rng.choice(["pass_through", "no_passing"]),
        "finish": rng.choice(["farthest", "first_across"]),
        "weather": rng.choice(["reach", "d6"]),
        "slipstream": rng.choice(["weather", "weather", "0", "2"]),
        "downhill_keep": rng.randint(1, 3),
        "empty_bag_speed": rng.randint(0, 2),
    }
    return settings, BMX.start(BMX.settings.read(settings), tuple("ABCD"[:people]))[0]


def lanes_at(settings, position):
    if not 1 <= position <= settings["length"] * settings["laps"]:
        return max(settings["lanes"], 2)
    narrow = (position - 1) % settings["length"] + 1 in settings["narrow_spaces"]
    return 1 if narrow else settings["lanes"]


@pytest.mark.parametrize("seed", range(10))
def test_no_space_is_overfull_no_bike_goes_back_and_no_token_is_lost(seed):
    rng = Random(seed)
    for _ in range(30):
        settings, race = random_race(rng)
        given = {bike.name: Counter(() if bike.is_bot else FULL_BAG) for bike in race.bikes}
        spent = {name: Counter() for name in race.names}
        for _ in range(3000):
            if not (prompts := BMX.prompts(race)):
                break
            prompt, before = rng.choice(prompts), race
            race, happened = BMX.apply(race, prompt.answer(prompt.sample(rng.randrange)))
            for event in happened:
                if isinstance(event, events.Exhausted):
                    for name in event.people + event.bots:
                        given[name][1] += 1
                elif isinstance(event, events.Moved):
                    spent[event.bike].update(event.tokens + (1,) * event.discarded)
            for position, bikes in Counter(bike.position for bike in race.bikes).items():
                assert bikes <= lanes_at(settings, position)
            for was, bike in zip(before.bikes, race.bikes, strict=True):
                assert bike.position >= was.position
                held = (1,) * bike.exhaustion if bike.is_bot else bike.bag
                on_the_table = bike.chosen if race.phase != "choose" else ()
                assert Counter(held + on_the_table) + spent[bike.name] == given[bike.name]
        assert BMX.outcome(race).winners == (race.ranking[0].name,)
