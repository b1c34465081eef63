"""How each board is wired, in GPIO numbers."""

PICO_ROWS = (6, 7, 8, 9)
PICO_COLUMNS = (10, 11, 12, 13)
PICO_LAYOUT = ("123A", "456B", "789C", "*0#D")
PICO_SDA, PICO_SCL = 4, 5

XIAO_BUTTONS = (1, 2, 4)  # From the left. GPIO 3 is a strapping pin.
XIAO_SDA, XIAO_SCL = 5, 6
XIAO_LED = 21
