"""What to call the kinds of charge whose keys do not say it."""

CHARGE_NAMES = {"force": "Force", "pilot": "pilot's charges", "recurring": "recurring charges"}
