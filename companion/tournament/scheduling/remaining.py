"""Plans heats for racers who each need any number of races."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from random import Random

from companion.tournament.scheduling.joining import joined
from companion.tournament.scheduling.ordering import with_rests
from companion.tournament.scheduling.quality import Lanes, back_to_back, meetings

_CANDIDATES = 24
_EFFORT = 1500
"""How many races to plan in all attempts together. A small tournament gets many attempts."""

PlannedHeats = list[tuple[Lanes, Lanes]]
"""Each heat's racers, and which of them are only guests."""


def plan_remaining(owed: Mapping[int, int], run: Sequence[Lanes], lanes: int) -> PlannedHeats:
    """Heats that give each racer their `owed` races, against rivals whom they have met least.

    `owed` includes, with 0, the racers who have had all their races. `run` is the heats so far.
    """
    if len(owed) < 2 or not any(owed.values()):
        return []

    def flaws(draft: PlannedHeats) -> tuple[int, ...]:
        heats = [heat for heat, _ in draft]
        crowding = sum(times**2 for times in meetings([*run, *heats]).values())
        return sum(len(guests) for _, guests in draft), crowding, back_to_back(heats)

    attempts = min(max(_EFFORT // (sum(owed.values()) + len(run) + 1), 1), 30)
    drafts = [_draft(owed, run, lanes, Random(seed)) for seed in range(attempts)]
    draft = min(drafts, key=flaws) if attempts > 1 else drafts[0]
    if not run:  # A guest's heat stays as it is, since the guest scores nothing there.
        regular = joined([heat for heat, guests in draft if not guests])
        draft = [*((heat, ()) for heat in regular), *(one for one in draft if one[1])]
    guests: dict[Lanes, list[Lanes]] = {}
    for heat, own in draft:
        guests.setdefault(heat, []).append(own)
    heats = with_rests([heat for heat, _ in draft], run[-1] if run else ())
    return list(zip(even_lanes(heats, run), (guests[heat].pop() for heat in heats), strict=True))


def even_lanes(heats: Sequence[Lanes], run: Sequence[Lanes]) -> list[Lanes]:
    """Swap racers within each heat, so that everybody gets each lane about equally often.

    Swaps that gain nothing are made at random too, because they can open the way to better ones.
    """
    turns = Counter(turn for heat in (*run, *heats) for turn in enumerate(heat))
    seated, rng = list(map(list, heats)), Random(0)
    passes = min(max(_EFFORT // (len(heats) + 1), 4), 60)
    for left in reversed(range(passes)):
        for heat in seated:
            for one, other in combinations(range(len(heat)), 2):
                a, b = heat[one], heat[other]
                gain = turns[one, a] + turns[other, b] - turns[other, a] - turns[one, b] - 2
                if gain > 0 or (gain == 0 and left > 1 and rng.random() < 0.5):
                    heat[one], heat[other] = b, a
                    for lane, leaves, comes in ((one, a, b), (other, b, a)):
                        turns[lane, leaves] -= 1
                        turns[lane, comes] += 1
    return list(map(tuple, seated))


def _draft(owed: Mapping[int, int], run: Sequence[Lanes], lanes: int, rng: Random) -> PlannedHeats:
    total, draft = sum(owed.values()), PlannedHeats()
    fair_share = -(-max(owed.values()) * (lanes - 1) // (len(owed) - 1))
    queue = [(-races, 0, rng.random(), racer) for racer, races in owed.items() if races]
    heapq.heapify(queue)
    done = [racer for racer, races in owed.items() if not races]

    rivals = defaultdict[int, Counter[int]](Counter)

    def note_meetings(heat: Lanes) -> None:
        for one, other in permutations(heat, 2):
            rivals[one][other] += 1

    for earlier in run:
        note_meetings(earlier)
    while queue:
        heats_left = max(-(-total // lanes), -queue[0][0])
        size = max(-(-total // heats_left), 2)
        near = [heapq.heappop(queue) for _ in range(min(_CANDIDATES, len(queue)))]
        heat = [near[0][-1]]
        # For each of the others, the most urgent first: how often they have met those in the heat.
        familiarity = {racer: rivals[heat[0]].get(racer, 0) for *_, racer in near[1:]}
        # Whoever is owed as many races as there are heats left has to be in every one.
        needed = [racer for minus_races, *_, racer in near[1:] if -minus_races >= heats_left]
        while familiarity and len(heat) < size:
            choices = [racer for racer in needed if racer in familiarity] or familiarity
            racer = min(choices, key=familiarity.__getitem__)
            if familiarity.pop(racer) > (fair_share + 1) * len(heat) and done:
                break  # Latecomers must not be left to race only each other.
            heat.append(racer)
            for other in familiarity.keys() & rivals[racer].keys():
                familiarity[other] += rivals[racer][other]
        guests = [min(done, key=rivals[heat[0]].__getitem__)] if len(heat) < 2 else []
        draft.append((tuple(sorted(heat + guests)), tuple(guests)))
        note_meetings(draft[-1][0])
        total -= len(heat)
        for entry in near:
            if entry[-1] not in heat:
                heapq.heappush(queue, entry)
            elif entry[0] < -1:
                heapq.heappush(queue, (entry[0] + 1, len(draft), rng.random(), entry[-1]))
            else:
                done.append(entry[-1])
    return draft
