"""Events and rules in words that a child can follow."""

from companion.api import Event
from companion.engine.events import EventText
from companion.engine.text import counted, listed, short_line
from companion.games.bmx import events
from companion.games.bmx.events import BikeSpot
from companion.games.bmx.settings import BmxSettings

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five")
_BOT_RULES = (
    "A bot throws one die when its turn to move comes. 1 to 5 is its speed, and a 6 is worth 3.",
    "A bot with exhaustion tokens gives one back on every move. A 6 is then worth only 1.",
    "Downhill, a bot throws two dice and adds them. It gives back two tokens, "
    "and each turns one 6 into a 1.",
)


def space_name(spot: BikeSpot) -> str:
    if spot.past_finish:
        return f"{spot.past_finish} past the finish"
    if spot.space <= 0:
        return f"{-spot.space} behind the line" if spot.space else "the start line"
    return f"space {spot.space} in lap {spot.lap}" if spot.lap > 1 else f"space {spot.space}"


def where(spot: BikeSpot) -> str:
    on = "on " if not spot.past_finish and spot.space >= 0 else ""
    return on + space_name(spot) + (f", beside {listed(spot.beside)}" if spot.beside else "")


def tokens_in_words(count: int) -> str:
    number = _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else count
    return f"{number} {'token' if count == 1 else 'tokens'}"


def say(event: Event) -> EventText:
    match event:
        case events.RaceStarted(bikes, ()):
            text = f"{listed(bikes)}: throw for each as its turn comes. Before that, report "
            return EventText(f"{text}tired, downhill or puddle if one is.", "To the line!")
        case events.RaceStarted(bikes, spots):
            places = (f"{bike} {where(spot)}" for bike, spot in zip(bikes, spots, strict=True))
            return EventText(f"Put {'; '.join(places)}.", "To the line!")
        case events.Moved():
            return _move(event)
        case events.WeatherKnown(reach, pulls):
            effect = "" if pulls else ", and pulls nobody"
            text = f"Slipstream reaches {counted(reach, 'space')}{effect}."
            return EventText(text if reach else "No slipstream.", f"Slipstream {reach}")
        case events.Slipstreamed(bike, spot):
            text = f"{bike} slipstreams: put it {where(spot)}."
            return EventText(text, _to(bike, spot), headline=True, tone="good", own_line=True)
        case events.Exhausted():
            return EventText(_exhaustion(event), "Exhaustion", tone="bad", own_line=True)
        case events.Insisted(bike):
            text = (
                f"Accepted. If one of {bike}'s earlier tokens was entered wrongly, fix that move."
            )
            return EventText(text, "Accepted")
        case events.Placed(bike, spot):
            return EventText(f"{bike} stands {where(spot)}.", _to(bike, spot))
        case events.ExhaustionSet(bike, count):
            text = f"{bike} has {tokens_in_words(count)} of exhaustion."
            return EventText(text, short_line(bike, f": {count} tired"))
        case events.ChoiceDropped(bike):
            return EventText(f"{bike} has to choose again.", "Choose again")
        case events.GroundTold(bike, ground):
            text = f"{bike} starts {'in a puddle' if ground == 'puddle' else 'downhill'}."
            return EventText(text, ground.capitalize())
        case events.Finished(None):
            return EventText("The race is over.", "Finished!", headline=True)
        case events.Finished(str(winner)):
            short = short_line(winner, " wins!")
            return EventText(
                f"{winner} wins!", short, headline=True, tone="good", own_line=True, cue="win"
            )
    raise TypeError(f"BMX has no words for {event!r}")


def course(settings: BmxSettings) -> str:
    if settings.bots_only:
        return "bots only"
    length = counted(settings.lap_length, "space")
    distance = f"{settings.laps} laps of {length}" if settings.laps > 1 else length
    return f"{settings.name}, {distance}" if settings.name else distance


def explain(settings: BmxSettings) -> tuple[str, ...]:
    puddles = f"A bike that starts its move in a puddle moves {settings.puddle_cap} at most."
    if settings.bots_only:
        return ("You run the race, and the companion runs the bots.", *_BOT_RULES, puddles)
    passing = (
        "ride through others, but not stop"
        if settings.blocking == "pass_through"
        else "not get past, or stop"
    )
    reach = "the weather die says" if settings.slipstream == "weather" else settings.slipstream
    finish = {
        "farthest": "That round's moves are finished, and the farthest bike wins.",
        "first_across": "It wins at once.",
    }
    downhill = (
        f"Downhill, a person draws {settings.downhill_draw} tokens, and adds "
        f"{settings.downhill_keep} of them. (Our default.)"
    )
    return (
        f"The race is {course(settings)}. Rules marked as our default are not from the rulebook.",
        "In each round, every person draws three tokens and keeps one. All show them together, "
        "and the tokens that are played leave the game.",
        "Bikes move from the leader backwards, as far as their token says.",
        f"In one space, the bike that came first is ahead. A bike may {passing} in a full space. "
        "(Our default.)",
        *_BOT_RULES,
        *([downhill] if settings.downhill_keep > 1 else []),
        puddles,
        f"Then slipstream pulls bikes up to those ahead. How far it reaches: {reach}. "
        "Bikes with no gap between them move up together. (Our default.)",
        "Then each bike with nobody directly ahead is exhausted. "
        "A person puts a 1 in the bag, and a bot takes a token.",
        f"The race ends when a bike gets past the finish. {finish[settings.finish]} (Our default.)",
    )


def _to(bike: str, spot: BikeSpot) -> str:
    return short_line(bike, " is over" if spot.past_finish else f" to {spot.space}")


def _move(move: events.Moved) -> EventText:
    if move.faces:
        effort = f"rolls {listed(move.faces)}"
    else:
        effort = f"plays {listed(move.tokens)}" if move.tokens else "has an empty bag"
    if move.downhill and len(move.faces + move.tokens) > 1:
        effort += " downhill"
    reasons = [
        effort,
        "is tired" if move.discarded else "",
        f"gets {move.bonus} more" if move.bonus else "",
        {"puddle": "is in a puddle", "ground": "is on slow ground", None: ""}[move.slowed_by],
        "finds a space full" if move.blocked else "",
        f"moves {move.moved}" if move.moved else "cannot move",
    ]
    left = f"; {tokens_in_words(move.exhaustion)} left" if move.discarded else ""
    text = f"{move.bike} {', '.join(filter(None, reasons))}{left}."
    if move.spot is None:
        # The table has to move it, and may have news of it before its next throw.
        return EventText(
            text,
            f"Move {move.moved}",
            headline=True,
            news_for=(move.bike,),
            figure=move.moved,
            caption=move.bike,
        )
    text += f" {'Put it' if move.moved else 'It stays'} {where(move.spot)}."
    return EventText(
        text, _to(move.bike, move.spot), headline=True, own_line=True, figure=move.moved
    )


def _exhaustion(exhausted: events.Exhausted) -> str:
    people, bots = exhausted.people, exhausted.bots
    bag = "put a 1 in the bag" if exhausted.real_bags else "a 1 goes in the bag"
    parts = [f"{bag} for {listed(people)}"] if people else []
    parts += [f"a token for {listed(bots)}"] if bots else []
    return f"Exhaustion: {'; '.join(parts)}."
