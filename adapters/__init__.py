"""Devices, knowing no game. In: throws and key presses. Out: lines of text."""
