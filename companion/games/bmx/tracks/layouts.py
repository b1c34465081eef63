"""Our own tracks. They are not copies of any that the published game has."""

LAYOUTS: dict[str, dict[str, object]] = {
    "park": {"name": "Our park", "downhill_spaces": "8-14", "puddle_spaces": "5 19"},
    "canyon": {
        "name": "Our canyon",
        "narrow_spaces": "10-12 23-24",
        "downhill_spaces": "15-21",
        "puddle_spaces": "6 18",
    },
}
