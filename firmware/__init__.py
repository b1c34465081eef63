"""MicroPython for the dice tray. The host imports the wire codec from here too."""
