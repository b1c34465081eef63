"""The reports and the choices, for people who do not type."""

from companion.engine.offers import Offers
from companion.games.space_race.offers.answers import answers
from companion.games.space_race.offers.reports import reports

OFFERS = Offers(reports, answers)
