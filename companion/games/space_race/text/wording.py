"""Events in words."""

from collections import Counter

from companion.api import Event
from companion.engine.events import EventText, Tone
from companion.engine.text import counted, listed, short_line, winning
from companion.games.space_race import events
from companion.games.space_race.pilot_names import PilotNames
from companion.games.space_race.rules.flying import ACTION_NAMES

_PHASES = {
    "planning": "Planning Phase: set your dials.",
    "order": "Throw for the player order.",
    "system": "System Phase.",
    "activation": "Activation Phase.",
    "engagement": "Engagement Phase.",
    "end": "End Phase.",
}
_CAPTION_WIDTH = 10
"""The columns that a small display has left beside a large figure."""
_PLURALS = {"focus": "focus"}


def say(event: Event) -> EventText:
    names = event.pilots if isinstance(event, events.OfShip) else PilotNames()
    for in_words in (_of_the_race, _of_flying, _of_fighting):
        if saying := in_words(event, names):
            return saying
    raise TypeError(f"The Space Race has no words for {event!r}")


def _line(text: str, short: str, tone: Tone = "plain") -> EventText:
    return EventText(text, short, headline=True, tone=tone, own_line=True)


def _of_the_race(event: Event, names: PilotNames) -> EventText | None:
    match event:
        case events.Briefed(topic, text):
            return EventText(text, topic.capitalize(), own_line=True)
        case events.RoundBegun(number):
            return _line(f"Round {number}.", f"Round {number}")
        case events.PhaseBegun(phase):
            return EventText(_PHASES[phase], phase.capitalize(), own_line=True)
        case events.OrderRolled(player, results, order):
            decided = f" The order is {listed(order)}." if order else ""
            return EventText(
                f"{player} has {_results(results)}.{decided}", short_line(player, " threw")
            )
        case events.GatePassed(ship, gate, None, _):
            return _line(
                f"{names.label(ship)} is through gate {gate}, the finish!",
                names.short_line(ship, " finished"),
                "good",
            )
        case events.GatePassed(ship, gate, next_gate, lap):
            then = f" Lap {lap}!" if lap else ""
            return _line(
                f"{names.label(ship)}: gate {gate}.{then} Next is gate {next_gate}.",
                names.short_line(ship, f": gate {gate}"),
            )
        case events.Recharged(ship):
            return EventText(
                f"{names.label(ship)} recovers its upgrades' charges.", "Recharged", tone="good"
            )
        case events.Respawned(ship, gate, shields, hull):
            where = (
                "in the set-up area"
                if gate is None
                else f"in front of gate {gate}, at range 0 and facing along the course"
            )
            health = f"{counted(shields, 'shield')} and {hull} hull"
            text = f"Put {names.label(ship)} back {where}, with {health}."
            return _line(text, names.short_line(ship, " is back"), "good")
        case events.Adjusted(ship, what, now):
            return EventText(
                f"{names.label(ship)}: {what} set to {now}.", names.short_line(ship, " changed")
            )
        case events.PlayerOut(player):
            return _line(
                f"{player} has too few ships left, and is out.",
                short_line(player, " is out"),
                "bad",
            )
        case events.Won(players):
            short = short_line(players[0], " wins!") if len(players) == 1 else "A dead heat!"
            return _line(f"{winning(players)}!", short, "good")._replace(cue="win")
    return None


def _of_flying(event: Event, names: PilotNames) -> EventText | None:
    match event:
        case events.Flew(ship, _, True, _, _):
            return EventText(
                f"{names.label(ship)} is stressed, so it flies a white 2 straight instead.",
                "White 2 straight",
                tone="bad",
            )
        case events.Flew(ship, colour, _, stress, strain):
            left = f": {stress} stress, {strain} strain" if colour != "white" else ""
            return EventText(
                f"{names.label(ship)} flies {colour}{left}.", names.short_line(ship, f" {colour}")
            )
        case events.Bumped(ship, loses_action):
            then = "loses its action" if loses_action else "may take only a red focus or calculate"
            return EventText(f"{names.label(ship)} stops short, and {then}.", "Bump!")
        case events.Acted(ship, action, cost, failed):
            price = {"red": ", for 1 stress", "purple": ", for 1 Force", None: ""}[cost]
            name = ACTION_NAMES.get(action, action)
            result = ", failed" if failed else ""
            return EventText(f"{names.label(ship)}: {name}{result}{price}.", name.capitalize())
        case events.ActionDropped(ship, reason):
            return EventText(
                f"{names.label(ship)} does not take its action. {reason}", "No action", tone="bad"
            )
        case events.SpecialTaken(ship, action, failed, refunded):
            price = "1 strain, and sheds the stress" if refunded else "1 stress and 1 strain"
            name = ACTION_NAMES.get(action, action)
            result = ", failed" if failed else ""
            text = f"{names.label(ship)}: special {name}{result}. It takes {price}."
            return _line(text, names.short_line(ship, " special"))
        case events.Locked(ship, target):
            lock = f"a lock on {names.label(target)}" if target else "no lock"
            return EventText(f"{names.label(ship)} has {lock}.", "Lock")
        case events.ObstacleMet(ship, obstacle, consequences):
            then = f": it {listed(consequences)}" if consequences else ""
            return EventText(
                f"{names.label(ship)} meets the {obstacle}{then}.", f"{obstacle.capitalize()}!"
            )
        case events.HazardRolled(ship, result, tokens, harmless):
            then = "is unharmed" if harmless else f"takes {tokens or 'damage'}"
            return EventText(f"A {result}: {names.label(ship)} {then}.", result.capitalize())
        case events.DeviceDropped(ship, left):
            rest = "" if left is None else f", and has {left} left"
            return EventText(f"{names.label(ship)} drops a device{rest}.", "Device!")
        case events.Scraped(ship):
            return EventText(
                f"{names.label(ship)} scrapes a gate.", "Scrape!", tone="bad", own_line=True
            )
        case events.Fled(ship, returns):
            then = "comes back at the end of the round" if returns else "is out of the race"
            return _line(
                f"{names.label(ship)} has fled, and {then}.", names.short_line(ship, " fled"), "bad"
            )
    return None


def _of_fighting(event: Event, names: PilotNames) -> EventText | None:
    match event:
        case events.HeldFire(ship):
            return EventText(f"{names.label(ship)} does not attack.", "No attack")
        case events.AttackDeclared(ship, target, distance, attack, defence):
            dice = f"{counted(attack, 'die', 'dice')} against {defence}"
            return _line(
                f"{names.label(ship)} attacks {names.label(target)} at range {distance}: {dice}.",
                f"{attack} against {defence}",
            )
        case events.DiceStand(ship, results, spent, clouded):
            spending = f"spends {listed(spent)}, and " if spent else ""
            if clouded:
                spending += "hides in the gas, which turns a blank, and "
            return EventText(
                f"{names.label(ship)} {spending}has {_results(results)}.",
                names.short_line(ship, "'s dice"),
            )
        case events.AttackReopened():
            return EventText("The attack is worked out again.", "Once more")
        case events.Missed(ship):
            return EventText(
                f"{names.label(ship)} misses.",
                "A miss",
                headline=True,
                own_line=True,
                news_for=(ship,),
            )
        case events.Damaged():
            return _damage(event)
        case events.Destroyed(ship, still_fires):
            then = " It stays on the table until it has fired." if still_fires else ""
            return EventText(
                f"{names.label(ship)} is destroyed!{then}",
                "Destroyed!",
                headline=True,
                tone="bad",
                cue="harm",
            )
        case events.MineExploded(mine):
            return _line(f"{mine} explodes! Take it off the table.", "Boom!", "bad")
        case events.Spared(ship):
            return EventText(
                f"{names.label(ship)} has not passed gate 1, and is safe.",
                names.short_line(ship, " is safe"),
            )
    return None


def _results(results: tuple[str, ...]) -> str:
    return listed(
        counted(n, result, _PLURALS.get(result, "")) for result, n in Counter(results).items()
    )


def _damage(damage: events.Damaged) -> EventText:
    cards, parts = [], []
    if damage.facedown:
        cards.append(counted(damage.facedown, "facedown card"))
    if damage.faceup:
        cards.append(counted(damage.faceup, "faceup card"))
    if damage.shields_lost:
        parts.append(f"loses {counted(damage.shields_lost, 'shield')}")
    if cards:
        parts.append(f"takes {listed(cards)}")
    left = f"{counted(damage.shields, 'shield')}, {damage.hull} hull left"
    text = f"{damage.pilots.label(damage.ship)} {listed(parts)}: {left}."
    if damage.faceup and damage.hull:
        text += " If a faceup card has an effect, report that too."
    total = damage.shields_lost + damage.facedown + damage.faceup
    short = damage.pilots.short_line(damage.ship, f": {total} damage")
    return EventText(
        text,
        short,
        headline=True,
        own_line=True,
        news_for=(damage.ship,),
        figure=total,
        caption=f"damage to {damage.pilots.short_name(damage.ship, _CAPTION_WIDTH) or damage.ship}",
    )
