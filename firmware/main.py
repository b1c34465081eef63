from firmware.boards.pico_keypad import run

run()
