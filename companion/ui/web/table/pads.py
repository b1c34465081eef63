"""The buttons that answer a prompt or give a command. Their template is `parts/pad.html`."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from companion.engine.commands import NumberArg
from companion.engine.dice import Dice
from companion.engine.moves import Answer
from companion.engine.offers import Offer, OfferPart, Option, OptionGroup
from companion.engine.prompts import Number, Prompt, Title
from companion.ui.web.table.drawn_game import DrawnGame, offers_of
from companion.ui.web.table.moves import Face, face_of, plain_label

ButtonRequest = Mapping[str, object]
"""What a button sends. The page adds what was chosen, under the name `chosen`."""


class Key(NamedTuple):
    """One button of a keypad."""

    option: Option
    uses: int
    """How often it can be tapped in one answer."""
    face: Face | None = None


class Pad(NamedTuple):
    """A keypad sends as soon as it has its `taps`. A form and a title have a button that sends."""

    kind: Literal["keypad", "form", "title"]
    key: str
    """While it stays the same, so does what has been tapped."""
    request: ButtonRequest
    keys: tuple[Key, ...] = ()
    taps: int = 1
    most: int = 1
    """More than `taps` if an extra die can be asked for."""
    parts: tuple[OfferPart, ...] = ()
    suggestion: str = ""
    """For a title."""
    earlier: tuple[Face, ...] = ()
    """Dice that belong with these, and have been entered already."""
    declaration: Offer | None = None
    in_place_of_throw: Offer | None = None
    roll: ButtonRequest | None = None


def answer_pad(drawn: DrawnGame, prompt: Prompt, request: ButtonRequest) -> Pad:
    """For a prompt that is open in the game."""
    pad = Pad("keypad", f"{prompt.who} {prompt.topic} {prompt.private}", request)
    keys = prompt.answer_keys()
    if isinstance(prompt, Title):
        return pad._replace(kind="title", suggestion=prompt.default or "")
    if isinstance(prompt, Dice):
        faces = (Key(Option(key, (key,)), keys.most, face_of(prompt, key)) for key in keys.keys)
        return pad._replace(keys=tuple(faces), taps=keys.least, most=keys.most)
    if isinstance(prompt, Number) and keys.repeats:
        return pad._replace(kind="form", parts=(NumberArg("number", prompt.min, prompt.max),))
    options = tuple(Option(plain_label(key), (key,)) for key in keys.keys)
    groups = offers_of(drawn.game).answers(drawn.step.state, prompt)
    return _with_parts(pad, groups or (OptionGroup("", options, keys.least, keys.most),))


def open_pad(drawn: DrawnGame, prompt: Prompt, *, for_another: bool = False) -> Pad:
    """For answering now. It has what else can be done about the same throw."""
    asked = {"who": prompt.who, "for_another": for_another}
    pad = answer_pad(drawn, prompt, {"action": "answer", **asked})
    commands = drawn.game.commands(drawn.step.state) if prompt.by_chance else ()
    declaration = _offer_for(drawn, prompt, [spec.name for spec in commands if spec.declares])
    in_place = _offer_for(drawn, prompt, [spec.name for spec in commands if spec.replaces_throw])
    return pad._replace(
        most=pad.taps if declaration else pad.most,
        earlier=_earlier_faces(drawn),
        declaration=declaration,
        in_place_of_throw=in_place,
        roll={"action": "roll", **asked} if prompt.by_chance else None,
    )


def command_pad(offer: Offer, request: ButtonRequest) -> Pad:
    return _with_parts(Pad("keypad", f"{offer.about} {offer.label}", request), offer.parts)


def command_request(offer: Offer) -> ButtonRequest:
    return {"action": "command", "name": offer.command.name, "arguments": offer.command.args}


def _offer_for(drawn: DrawnGame, prompt: Prompt, names: list[str]) -> Offer | None:
    """The one of these commands that goes with this throw, such as a nitro."""
    if not names:  # Working out all of a game's offers would then be wasted.
        return None
    offers = (offer for offer in drawn.offers if offer.command.name in names)
    return next((offer for offer in offers if offer.about in ("", prompt.who)), None)


def _with_parts(pad: Pad, parts: tuple[OfferPart, ...]) -> Pad:
    """One question with a fixed number of answers needs no button that sends."""
    group = parts[0] if len(parts) == 1 else None
    if not (isinstance(group, OptionGroup) and group.least == group.most):
        return pad._replace(kind="form", parts=parts)
    uses = Counter(map(_identity, group.options))
    options = {_identity(option): option for option in group.options}
    keys = tuple(Key(option, uses[identity]) for identity, option in options.items())
    return pad._replace(keys=keys, taps=group.most, most=group.most, parts=parts)


def _identity(option: Option) -> str:
    return repr(option.value)


def _earlier_faces(drawn: DrawnGame) -> tuple[Face, ...]:
    prompt, move = drawn.step.prompt, drawn.step.move
    if not (isinstance(prompt, Dice) and prompt.leads_on and isinstance(move, Answer)):
        return ()
    return tuple(face_of(prompt, label) for label in prompt.spell(move.value).split())
