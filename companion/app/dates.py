"""A date as messages and pages spell it."""

from datetime import date


def date_in_words(day: date) -> str:
    """Such as "14 March 2026"."""
    return f"{day.day} {day:%B %Y}"
