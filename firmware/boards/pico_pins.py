"""How the keypad is wired to the Pico, in GP numbers."""

ROWS = (6, 7, 8, 9)
COLUMNS = (10, 11, 12, 13)
LAYOUT = ("123A", "456B", "789C", "*0#D")
