"""The questions that are asked when a race is set up."""

from companion.engine.settings import SetupQuestion

SETUP = (
    SetupQuestion(
        "bots",
        "How many bots?",
        "A bot knows when to fire its nitro.",
        when=lambda settings, players: players < 2,
        suggest=lambda settings, players: "1",
    ),
    SetupQuestion("laps", "How many laps?", "One lap is a sprint; two or three are usual."),
    SetupQuestion(
        "lap_length",
        "How many dashes in one lap?",
        "Choose a start line. Count the white dashes in the middle of the road, "
        "once round and back to the line. Each dash is one step.",
    ),
)
