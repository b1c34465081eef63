"""The two-lap heat that the rules' author reported, Mustang inside."""

REAL_RACE = [
    ("Mustang", "3 4"), ("Camaro", "4 4"),
    ("Camaro", "2 4"), ("Mustang", "5 5"),
    ("Mustang", "3 5"), ("Camaro", "1 1"),
    ("Mustang", "2 3"), ("Camaro", "6 6 6"),
    ("Mustang", "1 5"), ("Camaro", "2"),
    ("Mustang", "4 6"), ("Camaro", "5"),
    ("Mustang", "5 6"), ("Camaro", "6"),
    ("Mustang", "4 5"), ("Camaro", "6"),
]  # fmt: skip
THROWS = [faces for _, faces in REAL_RACE]
STEPS_AFTER_TURN = [[7, 8], [17, 14], [25, 16], [30, 25], [36, 27], [46, 32], [57, 38], [66, 44]]
# The length of a lap, and the throws after which the heat is over.
BOTH_VERSIONS = [(28, 14), (29, 16)]
PLAY = ("play", "speed", "Mustang", "Camaro")


def steps(status):
    return [row["steps"] for row in status["rows"]]
