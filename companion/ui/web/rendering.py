"""Filling in templates. Whatever goes into one is escaped, so a name stays text in SVG too."""

from base64 import b64encode
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pkgutil import get_data

import segno
from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from companion.app.dates import date_in_words
from companion.engine.text import DIRECTION_CONTROLS, counted, listed, winning
from companion.tournament.wording import full_label, label, ordinal

_WITHOUT_CONTROLS = dict.fromkeys(map(ord, DIRECTION_CONTROLS))


def render(template: str, **context: object) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(context))


@cache
def packaged_text(package: str, file: str) -> str:
    return (get_data(package, file) or b"").decode()


def colour_class(colours: Mapping[str, str], name: str) -> str:
    """The CSS class that gives an element a player's colour."""
    return f"c-{colours.get(name, 'nobody')}"


def _from_package(name: str) -> str | None:
    """A game's template is named by its package and its file, with a colon between."""
    package, colon, file = name.partition(":")
    return packaged_text(package, file) if colon else None


def _cleaned(value: object) -> object:
    return value.translate(_WITHOUT_CONTROLS) if type(value) is str else value


def _day(at: str | datetime) -> str:
    then = (datetime.fromisoformat(at) if isinstance(at, str) else at).astimezone()
    days_ago = (datetime.now().date() - then.date()).days
    if days_ago in (0, 1):
        return f"{'Yesterday' if days_ago else 'Today'}, {then:%H:%M}"
    return date_in_words(then)


def _jpeg_address(jpeg: bytes) -> str:
    """The picture itself as an address, so that it need not be kept for a later request."""
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def _qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="l")
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, title="A code to scan"))


_TEMPLATES = Environment(
    loader=ChoiceLoader(
        [
            FunctionLoader(_from_package),
            PackageLoader("companion.ui.web"),
            PackageLoader("companion.ui.text"),  # The pages to print draw the same bracket.
        ]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_cleaned,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    counted=counted,
    listed=listed,
    winning=winning,
    day=_day,
    label=label,
    full_label=full_label,
    ordinal=ordinal,
    qr_code=_qr_code,
    jpeg_address=_jpeg_address,
)
