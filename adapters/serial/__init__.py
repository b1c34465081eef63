"""Dice trays on a serial port."""
