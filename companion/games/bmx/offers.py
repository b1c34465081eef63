"""The tokens and the commands, for people who do not type."""

from companion.api import Choice, Command, Pick, Prompt
from companion.engine.offers import Offer, Offers, Option, OptionGroup
from companion.games.bmx.bot_names import EVERY_BOT
from companion.games.bmx.state import FULL_BAG, MOST_EXHAUSTION, SLOTS, Bike, BmxState


def _commands(race: BmxState) -> tuple[Offer, ...]:
    if race.phase == "over":
        return ()
    exhaustion = tuple(map(_exhaustion, race.bikes))
    if not race.settings.bots_only:
        return exhaustion
    winners = [Option(name, {"winner": name}) for name in race.people + race.names]
    return (
        *(offer for bot in race.bikes for offer in _reports(bot)),
        *exhaustion,
        Offer("All are tired", Command("tired", {"bike": EVERY_BOT}), symbol="exhaustion"),
        Offer(
            "The race is over",
            Command("finish", {}),
            (OptionGroup("Who won?", (*winners, Option("Do not say", {}))),),
        ),
    )


def _exhaustion(bike: Bike) -> Offer:
    counts = range(min(max(bike.exhaustion + 4, 12), MOST_EXHAUSTION + 1))
    title = f"How many has it really? The companion has counted {bike.exhaustion}."
    return Offer(
        "Exhaustion tokens",
        Command("tokens", {"bike": bike.name}),
        (OptionGroup(title, tuple(Option(str(count), {"count": count}) for count in counts)),),
        bike.name,
        "exhaustion",
    )


def _reports(bot: Bike) -> list[Offer]:
    reports = [("Is tired", "tired", "exhaustion")]
    if not bot.told.downhill:
        reports.append(("Is downhill", "downhill", "downhill"))
    if not bot.told.puddle:
        reports.append(("Is in a puddle", "puddle", "puddle"))
    return [
        Offer(label, Command(name, {"bike": bot.name}), about=bot.name, symbol=symbol)
        for label, name, symbol in reports
    ]


def _answers(race: BmxState, prompt: Prompt) -> tuple[OptionGroup, ...]:
    """A hidden token is shown by its number, since only its player is given these options."""
    if not isinstance(prompt, Choice | Pick):
        return ()
    bike, count = race.bike(prompt.who), prompt.answer_keys().most
    if bike.hand:
        slots = zip(SLOTS, bike.hand, strict=False)
        options = [Option(str(token), (slot,)) for slot, token in slots]
    else:  # Each token keeps its place, even if the bag should have none left.
        options = [
            Option(str(token), (str(token),), is_rare=token not in bike.bag)
            for token in sorted(set(FULL_BAG))
            for _ in range(count)
        ]
    return (OptionGroup("", tuple(options), count, count),)


OFFERS = Offers(_commands, _answers)
